#include "app/export/java/java_export.h"

#include "app/export/export.h"
#include "java_runtime.h"
#include "model/file/files.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace rowsmith {
namespace {

constexpr std::string_view classText = R"({imports}
/**
 * Reads and writes the Rowsmith design {design}. It needs Java 11 and the HBase client 2.4 or newer, and is safe to
 * share between threads. Export it again when the design or the workload changes.
 *
 * <p>A write returns how many rows it changed. One that is not a single mutation first locks the source rows that it
 * changes or relies on, in the table rowsmith_locks, which is created on first use.
{gaps} */
public final class {name} {{
    private static final byte[] NONE = new byte[0];

    private final Connection connection;
    private final boolean onlyWriter;
    private volatile boolean hasLockTable;

    public {name}(Connection connection) {{
        this(connection, false);
    }}

    /** With {{@code onlyWriter}} it takes no locks, which is right only if no two writes ever run at once. */
    public {name}(Connection connection, boolean onlyWriter) {{
        this.connection = connection;
        this.onlyWriter = onlyWriter;
    }}

    // Statements

{methods}    // Row keys

{keys}    // The design

{constants}    // What follows is the same for every design.

{runtime}}}
)";

std::vector<std::string> gapsOf(const Analysis& analysis, const std::vector<javagen::Method>& methods) {
    std::vector<std::string> gaps;
    for (size_t i = 0; i < methods.size(); ++i) {
        if (!methods[i].gap.empty())
            gaps.push_back(fmt::format("{}: {}.", analysis.scenario->workload->statements[i].name, methods[i].gap));
    }
    return gaps;
}

/// Java wants a public class in a file of its own name, and that must not hide a type which the class uses.
std::string classNameFor(const std::filesystem::path& file) {
    std::string name = file.stem().string();
    const QString stem = QString::fromStdString(name);
    if (!QRegularExpression("\\A[A-Za-z][A-Za-z0-9_]*\\z").match(stem).hasMatch() ||
        QString::fromUtf8(javaRuntime).contains(QRegularExpression("\\b" + stem + "\\b")))
        throw InputError(file.string(), "the class takes the file's name, which must be of letters and digits and not "
                                        "a word that the class uses. Try ShopStore.java");
    return name;
}

} // namespace

JavaClass javaClass(const Analysis& analysis, const std::string& className) {
    try {
        javagen::Names members({className});
        const javagen::Declarations declarations(analysis.layout, members);
        JavaClass result;
        std::string methods;
        for (int statement = 0; statement < std::ssize(analysis.plans); ++statement)
            methods += result.methods.emplace_back(javagen::methodFor(declarations, analysis, statement, members)).code;
        std::string gaps;
        for (const std::string& gap : gapsOf(analysis, result.methods))
            gaps += fmt::format(" *\n * <p>{}\n", javagen::commentText(gap));
        result.source = fmt::format(fmt::runtime(classText), fmt::arg("imports", javaImports),
                                    fmt::arg("design", javagen::commentText(analysis.design->name)),
                                    fmt::arg("gaps", gaps), fmt::arg("name", className), fmt::arg("methods", methods),
                                    fmt::arg("keys", declarations.keyBuilders()),
                                    fmt::arg("constants", declarations.constants()), fmt::arg("runtime", javaRuntime));
        return result;
    } catch (const javagen::Unsupported& reason) {
        throw InputError(fmt::format("This design cannot be exported as a Java class: {}.", reason.what()));
    }
}

ExportFormat javaFormat() {
    return {.name = "java",
            .title = "Java class",
            .description =
                "Key builders, and a method for each statement that follows its plan, for the stock HBase client.",
            .suffix = "java",
            .needsNoErrors = true,
            .write =
                [](const ExportJob& job, const std::filesystem::path& file) {
                    const JavaClass made = javaClass(job.analysis, classNameFor(file));
                    writeFile(file, made.source);
                    return ExportSummary{gapsOf(job.analysis, made.methods)};
                },
            .preview = [](const ExportJob& job) { return javaClass(job.analysis, "DataStore").source; }};
}

} // namespace rowsmith
