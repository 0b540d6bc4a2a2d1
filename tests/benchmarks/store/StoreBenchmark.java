import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.*;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.filter.SingleColumnValueFilter;
import org.apache.hadoop.hbase.io.hfile.CacheConfig;
import org.apache.hadoop.hbase.io.hfile.HFileContextBuilder;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.regionserver.StoreFileWriter;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.hbase.util.Bytes;

/** HBase's side of main.cpp, with the same rows, tasks and output. Arguments: ROWS COLUMNS NEW_FOLDER. */
public class StoreBenchmark {
    static final byte[] FAMILY = {'d'};
    static final Configuration SETTINGS = HBaseConfiguration.create();
    static int rows;
    static byte[][] qualifiers;
    static Admin admin;
    static Table table;

    interface Read { long from(byte[] key) throws Exception; }

    public static void main(String[] arguments) throws Exception {
        rows = Integer.parseInt(arguments[0]);
        qualifiers = new byte[Integer.parseInt(arguments[1])][];
        Arrays.setAll(qualifiers, column -> Bytes.toBytes(String.format("%02d", column)));
        int runs = (long) rows * qualifiers.length > 10_000_000 ? 1 : 3;
        try (Connection connection = ConnectionFactory.createConnection(SETTINGS)) {
            admin = connection.getAdmin();
            table = connection.getTable(TableName.valueOf("benchmark"));
            measure("load", runs, 1, () -> load(new Path("file://" + arguments[2])), StoreBenchmark::startAfresh);
            measure("cold-scan", runs, 1, () -> read(new Scan()), () -> admin.clearBlockCache(table.getName()));
            measure("scan", runs, 1, () -> read(new Scan()), null);
            SingleColumnValueFilter filter = new SingleColumnValueFilter(FAMILY, qualifiers[2], CompareOperator.LESS, new byte[] {2});
            filter.setFilterIfMissing(true);
            measure("filtered-scan", runs, 1, () -> read(new Scan().setFilter(filter)), null);
            // So many that the JVM warms up within the run.
            measure("get", 1, 100_000, () -> atRandom(100_000, key -> weigh(table.get(new Get(key)))), null);
            measure("range", 2, 10_000, () -> atRandom(10_000, key -> read(new Scan().withStartRow(key).setLimit(25))), null);
            int puts = 6_000_000 / qualifiers.length;
            measure("batched-put", 1, puts, () -> putBuffered(connection, puts), null);
            measure("put", 1, 20_000, () -> putSingly(rows + puts, 20_000), null);
        }
    }

    static void measure(String task, int runs, int count, Callable<Long> work, Callable<?> prepare) throws Exception {
        long best = Long.MAX_VALUE, sum = 0;
        for (int run = 0; run < runs; run++) {
            if (prepare != null) prepare.call();
            long start = System.nanoTime();
            sum = work.call();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.printf(Locale.ROOT, "%s %.3f %d%n", task, best / 1000.0 / count, sum);
    }

    static long mix(long number) {
        number = (number + 1) * 0x9E3779B97F4A7C15L;
        number = (number ^ number >>> 32) * 0xBF58476D1CE4E5B9L;
        return number ^ number >>> 29;
    }

    static byte[] keyOf(long row) { return Bytes.toBytes(HexFormat.of().toHexDigits(mix(row))); }

    /** The key, and then the values. */
    static byte[] rowOf(long row) {
        ByteBuffer bytes = ByteBuffer.allocate(16 + 16 * qualifiers.length).order(ByteOrder.LITTLE_ENDIAN).put(keyOf(row));
        for (int column = 0; column < qualifiers.length; column++) bytes.putLong(mix(row << 8 | column)).putLong(row);
        return bytes.array();
    }

    static KeyValue cellOf(byte[] row, int column, long time) {
        return new KeyValue(row, 0, 16, FAMILY, 0, 1, qualifiers[column], 0, 2, time, KeyValue.Type.Put, row, 16 + 16 * column, 16);
    }

    static Void startAfresh() throws Exception {
        if (admin.tableExists(table.getName())) {
            admin.disableTable(table.getName());
            admin.deleteTable(table.getName());
        }
        admin.createTable(TableDescriptorBuilder.newBuilder(table.getName()).setSplitEnabled(false)
            .setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY)).build());
        return null;
    }

    static long load(Path folder) throws Exception {
        byte[][] all = new byte[rows][];
        Arrays.setAll(all, StoreBenchmark::rowOf);
        Arrays.sort(all, Bytes.BYTES_COMPARATOR);
        StoreFileWriter writer = new StoreFileWriter.Builder(SETTINGS, CacheConfig.DISABLED, FileSystem.getLocal(SETTINGS).getRaw())
            .withOutputDir(new Path(folder, "d")).withBloomType(BloomType.ROW).withFileContext(new HFileContextBuilder().build()).build();
        long now = System.currentTimeMillis();
        for (byte[] row : all)
            for (int column = 0; column < qualifiers.length; column++) writer.append(cellOf(row, column, now));
        writer.close();
        BulkLoadHFiles.create(SETTINGS).bulkLoad(table.getName(), folder);
        return 0;
    }

    static long weigh(Result result) {
        long sum = 0;
        for (Cell cell : result.rawCells())
            sum += 1 + (cell.getValueArray()[cell.getValueOffset()] & 255) + (cell.getValueArray()[cell.getValueOffset() + 15] & 255);
        return sum;
    }

    static long read(Scan scan) throws Exception {
        long sum = 0;
        try (ResultScanner scanner = table.getScanner(scan)) {
            for (Result result : scanner) sum += weigh(result);
        }
        return sum;
    }

    static long atRandom(int count, Read read) throws Exception {
        long sum = 0;
        for (int number = 0; number < count; number++) sum += read.from(keyOf((mix(number) >>> 1) % rows));
        return sum;
    }

    static Put putOf(long number) throws Exception {
        byte[] row = rowOf(number);
        Put put = new Put(row, 0, 16);
        for (int column = 0; column < qualifiers.length; column++) put.add(cellOf(row, column, HConstants.LATEST_TIMESTAMP));
        return put;
    }

    static long putBuffered(Connection connection, int count) throws Exception {
        try (BufferedMutator buffer = connection.getBufferedMutator(table.getName())) {
            for (long number = rows; number < rows + count; number++) buffer.mutate(putOf(number));
        }
        return 0;
    }

    static long putSingly(long first, int count) throws Exception {
        for (long number = first; number < first + count; number++) table.put(putOf(number));
        return 0;
    }
}
