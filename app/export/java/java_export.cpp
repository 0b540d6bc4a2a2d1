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
{remarks}{gaps} */
public final class {name} {{
    private static final byte[] NONE = new byte[0];

    private final Connection connection;
    private final boolean onlyWriter;
    private volatile boolean hasLockTable;
{fields}
    public {name}({parameters}) {{
        this({arguments});
    }}

    /** With {{@code onlyWriter}} it takes no locks, which is right only if no two writes ever run at once. */
    public {name}({allParameters}) {{
        this.connection = connection;
{assignments}        this.onlyWriter = onlyWriter;
    }}

    // Statements

{methods}    // Row keys

{keys}    // The design

{constants}    // What follows is the same for every design.

{runtime}}}
)";

/// The parts of the class that depend on which servers the design needs beside HBase.
struct Servers {
    std::string imports = javaImports;
    std::string runtime = javaRuntime;
    std::string remarks;
    std::string fields;
    std::string parameters = "Connection connection";
    std::string allParameters = parameters;
    std::string arguments = "connection";
    std::string assignments;
};

Servers serversOf(const Layout& layout) {
    static constexpr std::array products{"PostgreSQL", "PostgreSQL",           "MySQL|MariaDB",
                                         "SQLite",     "Microsoft SQL Server", "Oracle"};
    Servers servers;
    if (!layout.relational.empty()) {
        servers.imports += javaRelationalImports;
        servers.runtime += javaRelational;
        servers.remarks += " *\n * <p>Tables that stay in SQL are reached through {@code database}, which should be a "
                           "pool. A write changes them in one\n * transaction of its own.\n";
        servers.fields += fmt::format(
            "    private static final String SOURCE_PRODUCT = \"{}\";\n    private final DataSource database;\n",
            products.at(static_cast<size_t>(layout.schema->dialect)));
        servers.allParameters = servers.parameters += ", DataSource database";
        servers.arguments += ", database";
        servers.assignments += "        this.database = database;\n";
    }
    if (!layout.searchIndexes.empty()) {
        servers.imports += javaSearchImports;
        servers.runtime += javaSearch;
        servers.remarks += " *\n * <p>Search indexes are cores at {@code solr}, an address like http://host:8983/solr. "
                           "Rowsmith must have filled them.\n";
        servers.fields += "    private final URI solr;\n    private final HttpClient http;\n";
        servers.parameters += ", URI solr";
        servers.allParameters += ", URI solr, HttpClient http";
        servers.arguments += ", solr, PLAIN_HTTP";
        servers.assignments += "        this.solr = checkedSolr(solr);\n        this.http = http;\n";
    }
    servers.allParameters += ", boolean onlyWriter";
    servers.arguments += ", false";
    return servers;
}

std::vector<std::string> gapsOf(const Analysis& analysis, const std::vector<javagen::Method>& methods) {
    std::vector<std::string> gaps;
    for (size_t i = 0; i < methods.size(); ++i) {
        if (!methods[i].gap.empty())
            gaps.push_back(fmt::format("{}: {}.", analysis.scenario->workload->statements[i].name, methods[i].gap));
    }
    return gaps;
}

/// Java wants a public class in a file of its own name, and that must not hide a type which the class uses.
std::string classNameFor(const std::filesystem::path& file, const Layout& layout) {
    const Servers servers = serversOf(layout);
    std::string name = file.stem().string();
    const QString stem = QString::fromStdString(name);
    if (!QRegularExpression("\\A[A-Za-z][A-Za-z0-9_]*\\z").match(stem).hasMatch() ||
        QString::fromStdString(servers.runtime + servers.fields).contains(QRegularExpression("\\b" + stem + "\\b")))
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
        for (size_t i = 0; i < analysis.plans.size(); ++i) {
            const Statement& statement = analysis.scenario->workload->statements[i];
            methods +=
                result.methods
                    .emplace_back(javagen::methodFor(declarations, analysis, statement, analysis.plans[i], members))
                    .code;
        }
        const Servers servers = serversOf(analysis.layout);
        std::string gaps;
        for (const std::string& gap : gapsOf(analysis, result.methods))
            gaps += fmt::format(" *\n * <p>{}\n", javagen::commentText(gap));
        result.source = fmt::format(
            fmt::runtime(classText), fmt::arg("imports", servers.imports), fmt::arg("remarks", servers.remarks),
            fmt::arg("fields", servers.fields), fmt::arg("parameters", servers.parameters),
            fmt::arg("allParameters", servers.allParameters), fmt::arg("arguments", servers.arguments),
            fmt::arg("assignments", servers.assignments),
            fmt::arg("design", javagen::commentText(analysis.design->name)), fmt::arg("gaps", gaps),
            fmt::arg("name", className), fmt::arg("methods", methods), fmt::arg("keys", declarations.keyBuilders()),
            fmt::arg("constants", declarations.constants()), fmt::arg("runtime", servers.runtime));
        return result;
    } catch (const javagen::Unsupported& reason) {
        throw InputError(fmt::format("This design cannot be exported as a Java class: {}.", reason.what()));
    }
}

JavaMethods::JavaMethods(const Analysis& analysis) : analysis_(analysis) {
    try {
        declarations_.emplace(analysis.layout, members_);
    } catch (const javagen::Unsupported& reason) {
        refusal_ = fmt::format("the design cannot be exported as a Java class, as {}", reason.what());
    }
}

javagen::Method JavaMethods::methodFor(const Statement& statement, const Plan& plan) {
    if (!declarations_)
        return {.gap = refusal_};
    return javagen::methodFor(*declarations_, analysis_, statement, plan, members_);
}

ExportFormat javaFormat() {
    return {.name = "java",
            .title = "Java class",
            .description = "Key builders, and a method for each statement that follows its plan, for the stock HBase "
                           "client. It uses JDBC for tables that stay in SQL, and HTTP for Solr.",
            .suffix = "java",
            .needsNoErrors = true,
            .write =
                [](const ExportJob& job, const std::filesystem::path& file) {
                    const JavaClass made = javaClass(job.analysis, classNameFor(file, job.analysis.layout));
                    job.progress.check();
                    writeFile(file, made.source);
                    return ExportSummary{gapsOf(job.analysis, made.methods)};
                },
            .preview = [](const ExportJob& job) { return javaClass(job.analysis, "DataStore").source; }};
}

} // namespace rowsmith
