import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import javax.tools.ToolProvider;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Compiles the exported classes in a folder, and runs each SCRIPT as a client of its own, all at once.
 *
 * <p>A script has a call a line: the class, the method, and the arguments as text in hex, or "-" for null. SCRIPT.out
 * gets a line for each: "refused", a count, or rows that each end in a semicolon.
 */
public final class CallStore {
    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        List<String> options = new ArrayList<>(List.of("--release", "11", "-proc:none", "-Xlint:all,-path,-classfile", "-Werror"));
        Files.list(folder).map(Path::toString).filter(name -> name.endsWith(".java")).forEach(options::add);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(new String[0])) != 0) {
            System.exit(1);
        }
        ClassLoader loader = new java.net.URLClassLoader(new java.net.URL[] {folder.toUri().toURL()});
        for (String script : List.of(arguments).subList(1, arguments.length)) {
            new Thread(() -> {
                try {
                    run(loader, script);
                } catch (Exception failure) {
                    failure.printStackTrace();
                    System.exit(1);
                }
            }).start();
        }
    }

    private static void run(ClassLoader loader, String script) throws Exception {
        try (Connection connection = ConnectionFactory.createConnection(HBaseConfiguration.create());
                PrintStream out = new PrintStream(script + ".out")) {
            for (String line : Files.readAllLines(Path.of(script))) {
                String[] words = line.split(" ", -1);
                Class<?> type = loader.loadClass(words[0]);
                Method method = Arrays.stream(type.getMethods()).filter(each -> each.getName().equals(words[1])).findFirst().get();
                Object[] values = new Object[words.length - 2];
                Arrays.setAll(values, i -> parse(words[i + 2], method.getParameterTypes()[i]));
                try {
                    out.println(spell(method.invoke(type.getConstructor(Connection.class).newInstance(connection), values)));
                } catch (InvocationTargetException failure) {
                    if (!failure.getCause().getClass().getSimpleName().equals("ConstraintException")) {
                        throw new Exception(line, failure.getCause());
                    }
                    out.println("refused");
                }
            }
        }
    }

    private static Object parse(String hex, Class<?> type) {
        if (hex.equals("-") || type == byte[].class) {
            return hex.equals("-") ? null : Bytes.fromHex(hex);
        }
        String text = Bytes.toString(Bytes.fromHex(hex));
        return switch (type.getSimpleName()) {
            case "Boolean" -> text.equals("1");
            case "Long" -> Long.valueOf(text);
            case "BigDecimal" -> new BigDecimal(text);
            case "Double" -> Double.valueOf(text);
            case "LocalDate" -> LocalDate.parse(text);
            case "LocalTime" -> LocalTime.parse(text);
            case "Instant" -> Instant.parse(text.replace(' ', 'T') + 'Z');
            case "UUID" -> UUID.fromString(text);
            default -> text;
        };
    }

    private static String spell(Object result) throws IllegalAccessException {
        if (!(result instanceof List<?> rows)) {
            return result instanceof byte[] key ? Bytes.toHex(key) : result.toString();
        }
        StringBuilder text = new StringBuilder();
        for (Object row : rows) {
            for (Field field : row.getClass().getFields()) {
                Object value = field.get(row);
                text.append(value == null ? "-" : Bytes.toHex(value instanceof byte[] bytes ? bytes : Bytes.toBytes(value.toString()))).append(',');
            }
            text.append(';');
        }
        return text.toString();
    }
}
