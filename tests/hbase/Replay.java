import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.client.metrics.ScanMetrics;
import org.apache.hadoop.hbase.filter.ParseFilter;
import org.apache.hadoop.hbase.io.compress.Compression;
import org.apache.hadoop.hbase.io.encoding.DataBlockEncoding;
import org.apache.hadoop.hbase.regionserver.BloomType;
import org.apache.hadoop.hbase.tool.BulkLoadHFiles;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Runs FOLDER/script.txt on HBase and writes FOLDER/from-hbase/answers.txt, a line for each step that has an answer.
 * script.cpp writes the script, and says what the answers hold.
 */
public class Replay {
    private final Path folder;
    private final Configuration settings = HBaseConfiguration.create();
    private final Connection connection = ConnectionFactory.createConnection(settings);
    private final Admin admin = connection.getAdmin();
    private Iterator<String> words;
    private TableName name;
    private Table table;
    private boolean tagged;

    Replay(Path folder) throws IOException {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws Exception {
        Replay replay = new Replay(Path.of(arguments[0]));
        // Compactions then run only where the script has them.
        replay.admin.compactionSwitch(false, List.of());
        Path results = Files.createDirectories(replay.folder.resolve("from-hbase"));
        try (PrintWriter answers = new PrintWriter(results.resolve("answers.txt").toFile())) {
            for (String line : Files.readAllLines(replay.folder.resolve("script.txt"))) {
                String answer = replay.run(line);
                if (answer != null) answers.print(answer + "\n");
            }
        }
        replay.connection.close();
    }

    private String run(String line) throws Exception {
        words = Arrays.asList(line.split(" ")).iterator();
        String verb = words.next();
        name = TableName.valueOf(words.next());
        table = connection.getTable(name);
        switch (verb) {
            case "create" -> create();
            case "load" -> load();
            case "hand-over" -> handOver();
            case "mutate" -> mutate();
            case "tag" -> tagged = flag();
            case "flush" -> flush();
            case "compact" -> compact(false);
            case "major-compact" -> compact(true);
            case "split" -> split();
            case "increment" -> { return Long.toString(table.incrementColumnValue(bytes(), bytes(), bytes(), number())); }
            case "check" -> { return check() ? "1" : "0"; }
            case "get" -> { return get(); }
            case "scan" -> { return scan(); }
            default -> throw new IllegalArgumentException(verb);
        }
        return null;
    }

    private byte[] bytes() { return HexFormat.of().parseHex(words.next().substring(1)); }
    private long number() { return Long.parseLong(words.next()); }
    private boolean flag() { return number() != 0; }

    private void create() throws IOException {
        TableDescriptorBuilder builder = TableDescriptorBuilder.newBuilder(name);
        for (long left = number(); left > 0; left--) {
            builder.setColumnFamily(ColumnFamilyDescriptorBuilder.newBuilder(bytes())
                .setMaxVersions((int) number()).setTimeToLive((int) number()).setBlocksize((int) number())
                .setBloomFilterType(BloomType.valueOf(words.next()))
                .setCompressionType(Compression.Algorithm.valueOf(words.next()))
                .setDataBlockEncoding(DataBlockEncoding.valueOf(words.next())).build());
        }
        List<byte[]> splits = new ArrayList<>();
        while (words.hasNext()) splits.add(bytes());
        admin.createTable(builder.build(), splits.toArray(new byte[0][]));
    }

    private void load() throws IOException {
        Configuration copying = new Configuration(settings);
        copying.setBoolean(BulkLoadHFiles.ALWAYS_COPY_FILES, true);
        BulkLoadHFiles.create(copying).bulkLoad(name, new org.apache.hadoop.fs.Path(folder.resolve(words.next()).toUri()));
    }

    /** Copies the table's HFiles out, named so that they sort from old to new. */
    private void handOver() throws Exception {
        Path target = folder.resolve(words.next());
        Path source = Path.of(settings.get("hbase.rootdir"), "data", "default", name.getNameAsString());
        long expected = admin.getRegionMetrics(admin.getRegionServers().iterator().next(), name).stream()
            .mapToLong(region -> region.getStoreFileCount()).sum();
        List<Path> files;
        do {
            Thread.sleep(100); // Compacted files are cleared away a moment later.
            try (Stream<Path> all = Files.walk(source, 3)) {
                files = all.filter(file -> source.relativize(file).toString().matches("\\p{XDigit}{32}/[^./]+/\\p{XDigit}{32}.*"))
                    .sorted(Comparator.comparingLong(file -> file.toFile().lastModified())).toList();
            } catch (UncheckedIOException failure) {
                // One went between the listing of its folder and the look at it.
                if (!(failure.getCause() instanceof NoSuchFileException)) throw failure;
                files = null;
            }
        } while (files == null || files.size() != expected);
        int count = 0;
        for (Path file : files) {
            Path family = Files.createDirectories(target.resolve(file.getParent().getFileName()));
            Files.copy(file, family.resolve(String.format("%04d.hfile", count++)));
        }
    }

    private RowMutations mutation() throws IOException {
        byte[] row = bytes();
        Put put = new Put(row);
        if (tagged) put.setTTL(Long.MAX_VALUE / 2);
        Delete delete = new Delete(row);
        while (words.hasNext()) {
            long type = number();
            byte[] family = bytes(), qualifier = bytes(), value = bytes();
            long time = number();
            switch ((int) type) {
                case 4 -> put.addColumn(family, qualifier, time, value);
                case 8 -> delete.addColumn(family, qualifier, time);
                case 10 -> delete.addFamilyVersion(family, time);
                case 12 -> delete.addColumns(family, qualifier, time);
                default -> {
                    if (family.length > 0) delete.addFamily(family, time);
                    else for (byte[] each : table.getDescriptor().getColumnFamilyNames()) delete.addFamily(each, time);
                }
            }
        }
        return RowMutations.of(Stream.<Mutation>of(put, delete).filter(part -> !part.isEmpty()).toList());
    }

    private void mutate() throws IOException {
        table.mutateRow(mutation());
    }

    private boolean check() throws IOException {
        byte[] family = bytes(), qualifier = bytes(), value = bytes();
        // HBase puts the operand on the left here, and the engine the stored value.
        CompareOperator op = CompareOperator.valueOf(
            List.of("GREATER", "GREATER_OR_EQUAL", "EQUAL", "NOT_EQUAL", "LESS_OR_EQUAL", "LESS").get((int) number()));
        RowMutations change = mutation();
        return table.checkAndMutate(
            CheckAndMutate.newBuilder(change.getRow()).ifMatches(family, qualifier, op, value).build(change)).isSuccess();
    }

    private void flush() throws IOException {
        for (RegionInfo region : admin.getRegions(name)) admin.flushRegion(region.getRegionName());
    }

    private void compact(boolean major) throws Exception {
        admin.compactionSwitch(true, List.of());
        for (RegionInfo region : admin.getRegions(name)) {
            if (major) admin.majorCompactRegion(region.getRegionName());
            else admin.compactRegion(region.getRegionName());
            while (admin.getCompactionStateForRegion(region.getRegionName()) != CompactionState.NONE) Thread.sleep(5);
        }
        admin.compactionSwitch(false, List.of());
    }

    private void split() throws Exception {
        byte[] row = bytes();
        RegionLocator locator = connection.getRegionLocator(name);
        RegionInfo parent = locator.getRegionLocation(row, true).getRegion();
        for (int tries = 0; ; tries++) {
            try {
                admin.splitRegionAsync(parent.getRegionName(), row).get();
                break;
            } catch (IOException | java.util.concurrent.ExecutionException refusal) {
                if (tries == 50) throw refusal;
                Thread.sleep(200); // A daughter cannot split until its parent's files are cleared away.
            }
        }
        locator.clearRegionLocationCache();
    }

    private Scan selection(Scan scan) throws IOException {
        scan.setTimeRange(number(), number()).readVersions((int) number());
        byte[] filter = bytes();
        if (filter.length > 0) scan.setFilter(new ParseFilter().parseFilterString(filter));
        List<byte[]> wholeFamilies = new ArrayList<>();
        while (words.hasNext()) {
            if (flag()) scan.addColumn(bytes(), bytes());
            else wholeFamilies.add(bytes());
        }
        wholeFamilies.forEach(scan::addFamily);
        return scan.setScanMetricsEnabled(true);
    }

    private String get() throws IOException {
        byte[] row = bytes();
        Scan scan = selection(new Scan().withStartRow(row).withStopRow(row, true));
        Get get = new Get(row).setFilter(scan.getFilter()).readVersions(scan.getMaxVersions())
            .setTimeRange(scan.getTimeRange().getMin(), scan.getTimeRange().getMax());
        get.getFamilyMap().putAll(scan.getFamilyMap());
        get.setQueryMetricsEnabled(true);
        Result result = table.get(get);
        // A get reports only its block bytes, and only if it finds cells. The other counters are those of the same read as a scan.
        ScanMetrics metrics = read(scan, new CRC32());
        if (result.getMetrics() != null) metrics.countOfBlockBytesScanned.set(result.getMetrics().getBlockBytesScanned());
        CRC32 digest = new CRC32();
        add(result, digest);
        return answer(digest, metrics);
    }

    private String scan() throws IOException {
        Scan scan = new Scan().withStartRow(bytes(), flag()).withStopRow(bytes(), flag()).setReversed(flag());
        long limit = number(), caching = number();
        if (limit > 0) scan.setLimit((int) limit);
        if (caching > 0) scan.setCaching((int) caching);
        // HBase refuses a reversed scan whose filter would load families lazily.
        if (scan.isReversed()) scan.setLoadColumnFamiliesOnDemand(false);
        CRC32 digest = new CRC32();
        ScanMetrics metrics = read(selection(scan), digest);
        return answer(digest, metrics);
    }

    private ScanMetrics read(Scan scan, CRC32 digest) throws IOException {
        try (ResultScanner scanner = table.getScanner(scan)) {
            for (Result result : scanner) add(result, digest);
            return scanner.getScanMetrics();
        }
    }

    private static void add(Result result, CRC32 digest) {
        if (result.isEmpty()) return;
        for (Cell cell : result.rawCells()) {
            long time = cell.getTimestamp();
            boolean fromClock = time > 1_000_000_000_000L && time < 9_000_000_000_000L;
            for (byte[] part : List.of(CellUtil.cloneRow(cell), CellUtil.cloneFamily(cell), CellUtil.cloneQualifier(cell),
                     CellUtil.cloneValue(cell), Bytes.toBytes(fromClock ? "now" : Long.toString(time)))) {
                digest.update(part);
                digest.update('|');
            }
        }
        digest.update('\n');
    }

    private static String answer(CRC32 digest, ScanMetrics metrics) {
        return digest.getValue() + " " + metrics.countOfRowsScanned + " " + metrics.countOfRowsFiltered + " "
            + metrics.countOfRegions + " " + metrics.countOfBytesInResults + " " + metrics.countOfBlockBytesScanned + " "
            + metrics.countOfRPCcalls;
    }
}
