import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.tool.BulkLoadHFilesTool;
import org.apache.hadoop.util.ToolRunner;

/** Runs HBase's completebulkload once for each line of a file of tab-separated arguments. */
public final class BulkLoad {
    public static void main(String[] arguments) throws Exception {
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            Configuration settings = HBaseConfiguration.create();
            if (ToolRunner.run(settings, new BulkLoadHFilesTool(settings), line.split("\t")) != 0) {
                System.exit(1);
            }
        }
        System.exit(0);
    }
}
