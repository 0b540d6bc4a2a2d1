import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import javax.tools.ToolProvider;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.util.Bytes;

/**
 * Compiles the exported classes in a folder, and runs each SCRIPT as a client of its own, all at once.
 *
 * <p>A script has a call a line: the class, the method, and the arguments as text in hex, or "-" for null. SCRIPT.out
 * gets a line for each: "refused", a count, or rows that each end in a semicolon. A class with tables in SQL or search
 * indexes finds a JDBC URL and Solr's address, a line each, in CLASS.servers, and its drivers in the folder "drivers".
 * For such a class an IOException gives "failed" and its message.
 */
public final class CallStore {
    private static final AtomicReference<ClassLoader> drivers = new AtomicReference<>();

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        List<String> options = new ArrayList<>(List.of("--release", "11", "-proc:none", "-Xlint:all,-path,-classfile", "-Werror"));
        Files.list(folder).map(Path::toString).filter(name -> name.endsWith(".java")).forEach(options::add);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, options.toArray(new String[0])) != 0) {
            System.exit(1);
        }
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        for (String script : List.of(arguments).subList(1, arguments.length)) {
            new Thread(() -> {
                try {
                    run(loader, folder, script);
                } catch (Exception failure) {
                    failure.printStackTrace();
                    System.exit(1);
                }
            }).start();
        }
    }

    private static void run(ClassLoader loader, Path folder, String script) throws Exception {
        Map<Class<?>, Object> stores = new HashMap<>();
        try (Connection connection = ConnectionFactory.createConnection(HBaseConfiguration.create());
                PrintStream out = new PrintStream(script + ".out")) {
            for (String line : Files.readAllLines(Path.of(script))) {
                String[] words = line.split(" ", -1);
                Class<?> type = loader.loadClass(words[0]);
                Method method = Arrays.stream(type.getMethods()).filter(each -> each.getName().equals(words[1])).findFirst().get();
                Object[] values = new Object[words.length - 2];
                Arrays.setAll(values, i -> parse(words[i + 2], method.getParameterTypes()[i]));
                try {
                    out.println(spell(method.invoke(stores.computeIfAbsent(type, absent -> open(type, folder, connection)), values)));
                } catch (InvocationTargetException failure) {
                    Throwable cause = failure.getCause();
                    if (cause.getClass().getSimpleName().equals("ConstraintException")) {
                        out.println("refused");
                    } else if (cause instanceof IOException && Files.exists(folder.resolve(words[0] + ".servers"))) {
                        out.println("failed " + String.valueOf(cause.getMessage()).replace('\n', ' '));
                    } else {
                        throw new Exception(line, cause);
                    }
                }
            }
        }
    }

    private static Object open(Class<?> type, Path folder, Connection connection) {
        try {
            Constructor<?> shortest = Collections.min(List.of(type.getConstructors()), Comparator.comparing(Constructor::getParameterCount));
            List<Object> arguments = new ArrayList<>();
            for (Class<?> wanted : shortest.getParameterTypes()) {
                List<String> servers = wanted == Connection.class ? null : Files.readAllLines(folder.resolve(type.getName() + ".servers"));
                arguments.add(servers == null ? connection : wanted == URI.class ? URI.create(servers.get(1)) : poolOfOne(folder, servers.get(0)));
            }
            return shortest.newInstance(arguments.toArray());
        } catch (IOException | ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** It insists on having its connection back, and out of any transaction, before it lends it again. */
    private static DataSource poolOfOne(Path folder, String url) throws IOException {
        List<URL> jars = new ArrayList<>();
        for (Path jar : Files.list(folder.resolve("drivers")).toList()) {
            jars.add(jar.toUri().toURL());
        }
        drivers.compareAndSet(null, new URLClassLoader(jars.toArray(new URL[0])));
        java.sql.Connection[] real = {null};
        boolean[] lent = {false};
        InvocationHandler forward = (proxy, method, values) -> {
            try {
                lent[0] &= !method.getName().equals("close");
                return lent[0] ? method.invoke(real[0], values) : null;
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
        };
        return (DataSource) Proxy.newProxyInstance(drivers.get(), new Class<?>[] {DataSource.class}, (proxy, method, values) -> {
            for (Driver driver : real[0] != null ? List.<Driver>of() : ServiceLoader.load(Driver.class, drivers.get())) {
                real[0] = driver.acceptsURL(url) ? driver.connect(url, new Properties()) : real[0];
            }
            if (lent[0] || !real[0].getAutoCommit()) {
                throw new IllegalStateException("The connection was not given back as it was");
            }
            lent[0] = true;
            return Proxy.newProxyInstance(drivers.get(), new Class<?>[] {java.sql.Connection.class}, forward);
        });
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
