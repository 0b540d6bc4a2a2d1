#include "model/file/project_file.h"

#include "model/error.h"
#include "model/file/codec.h"
#include "model/file/design_json.h"
#include "model/file/files.h"
#include "model/file/schema_json.h"
#include "model/import/text.h"
#include "model/price_fields.h"
#include "model/sqlite.h"

#include <QFile>

#include <algorithm>
#include <set>

namespace rowsmith::json {
namespace {

constexpr int formatVersion = 1;
constexpr std::string_view versionField = "rowsmith";

/// A Project as the file has it.
struct Document {
    int version = formatVersion;
    std::string rowFile;
    std::string currentDesign;
    Project project;
    bool exported = false;
};

struct PresenceCodec {
    static void read(const Input&, bool& present) { present = true; }
    static void write(Output&, bool) {}
};

struct PositionsCodec {
    static void read(const Input& in, Positions& positions) {
        for (const std::string_view name : in.fieldNames()) {
            if (const auto position = in.field(name))
                readFields(*position, positions[std::string(name)]);
        }
    }
    static void write(Output& out, const Positions& positions) {
        out.object();
        for (const auto& [name, position] : positions)
            json::write(out.field(name), position, Plain());
    }
};

} // namespace

template <typename Fields>
void describe(Fields& field, Of<Position>) {
    field("x", &Position::x);
    field("y", &Position::y);
}

template <typename Fields>
void describe(Fields& field, Of<Statement>) {
    field.required("name", &Statement::name);
    field("rate", &Statement::rate, notNegative);
    field("transaction", &Statement::transaction);
    field("sourceMs", &Statement::sourceMs, notNegative);
    field.required("sql", &Statement::sql);
}

template <typename Fields>
void describe(Fields& field, Of<Workload>) {
    field("statements", &Workload::statements);
}

template <typename Fields>
void describe(Fields& field, Of<HardwareProfile>) {
    constexpr Within positive{1e-9};
    field("servers", &HardwareProfile::servers, Within{1});
    field("cacheGiB", &HardwareProfile::cacheGiB, notNegative);
    field("regionGiB", &HardwareProfile::regionGiB, positive);
    field("diskSeekMs", &HardwareProfile::diskSeekMs, notNegative);
    field("diskMiBPerSecond", &HardwareProfile::diskMiBPerSecond, positive);
    field("networkMiBPerSecond", &HardwareProfile::networkMiBPerSecond, positive);
    field("locality", &HardwareProfile::locality, Within{0, 1});
    field("rpcMs", &HardwareProfile::rpcMs, notNegative);
    field("seekMs", &HardwareProfile::seekMs, notNegative);
    field("scannerMs", &HardwareProfile::scannerMs, notNegative);
    field("rowScanMs", &HardwareProfile::rowScanMs, notNegative);
    field("blockMiBMs", &HardwareProfile::blockMiBMs, notNegative);
    field("resultMiBMs", &HardwareProfile::resultMiBMs, notNegative);
    field("reverseFactor", &HardwareProfile::reverseFactor, notNegative);
    field("rowWriteMs", &HardwareProfile::rowWriteMs, notNegative);
    field("syncMs", &HardwareProfile::syncMs, notNegative);
    field("searchMs", &HardwareProfile::searchMs, notNegative);
    field("searchHitMs", &HardwareProfile::searchHitMs, notNegative);
    field("searchCommitMs", &HardwareProfile::searchCommitMs, notNegative);
    field("searchDocumentMs", &HardwareProfile::searchDocumentMs, notNegative);
    field("sqlMs", &HardwareProfile::sqlMs, notNegative);
    field("sqlRowScanMs", &HardwareProfile::sqlRowScanMs, notNegative);
    field("sqlRowMs", &HardwareProfile::sqlRowMs, notNegative);
    field("sqlWriteMs", &HardwareProfile::sqlWriteMs, notNegative);
}

template <typename Fields>
void describe(Fields& field, Of<Prices>) {
    for (const PriceField& price : priceFields())
        field(price.name, price.member, Within{price.lowest, price.highest});
}

template <typename Fields>
void describe(Fields& field, Of<Project>) {
    field.required("schema", &Project::schema, SchemaCodec());
    field("workload", &Project::workload);
    field.required("designs", &Project::designs, DesignCodec());
    field("hardware", &Project::hardware);
    field("prices", &Project::prices);
    field("positions", &Project::positions, PositionsCodec());
}

template <typename Fields>
void describe(Fields& field, Of<Document>) {
    field.required(versionField, &Document::version);
    field(exportField, &Document::exported, PresenceCodec());
    field("rowFile", &Document::rowFile);
    field("currentDesign", &Document::currentDesign);
    field.inlined(&Document::project);
}

} // namespace rowsmith::json

namespace rowsmith {
namespace {

namespace fs = std::filesystem;

/// Comes before any other reading, since a newer file may hold anything.
void checkVersion(const json::Input& in) {
    const auto version = in.isObject() ? in.field(json::versionField) : std::nullopt;
    if (!version)
        in.fail("this is not a Rowsmith project. Import a schema to make one");
    if (version->integer() > json::formatVersion) {
        in.fail(fmt::format("a newer Rowsmith saved this project, in format {}. This one reads format {}",
                            version->integer(), json::formatVersion));
    }
    if (version->integer() < 1)
        version->fail("format versions start at 1");
}

template <typename Item, typename Name>
void checkUnique(const std::vector<Item>& items, const Name& name, const json::Input& in, std::string_view what) {
    std::set<std::string> seen;
    for (const Item& item : items) {
        if (!seen.insert(name(item)).second)
            in.fail(fmt::format("there are two {} named \"{}\"", what, name(item)));
    }
}

constexpr std::string_view arrivingSuffix = ".new";

/// Two files cannot be replaced in one step. So the rows arrive under a name of their own, and the one step is that
/// of writing a project which names them. Wherever this is cut short, the project that loads has its own rows.
void saveWithNewRows(Project project, const fs::path& file, RowTransfer transfer) {
    const fs::path beside = rowFileBeside(file);
    const fs::path arriving = fs::path(beside) += arrivingSuffix;
    const bool resumed = sameFile(project.rowFile, arriving);
    if (!resumed)
        (transfer == RowTransfer::Move ? moveFile : copyFile)(project.rowFile, arriving);
    project.rowFile = arriving;
    try {
        writeFile(file, projectText(project));
    } catch (const InputError&) {
        if (std::error_code ignored; !resumed)
            fs::remove(arriving, ignored);
        throw;
    }
    moveFile(arriving, beside);
    project.rowFile = beside;
    try {
        writeFile(file, projectText(project));
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): it is saved; this write only tidies the name.
    }
}

} // namespace

Project parseProject(std::string_view text, const std::string& place) {
    const auto in = json::Input::parse(text, place);
    checkVersion(in);
    json::Document document;
    json::readFields(in, document);
    Project& project = document.project;

    if (project.designs.empty())
        in.field("designs")->fail("a project needs at least one design");
    checkUnique(project.designs, [](const Shared<Design>& design) { return design->name; }, in, "designs");
    checkUnique(project.workload->statements, std::mem_fn(&Statement::name), in, "statements");
    if (const auto current = in.field("currentDesign")) {
        try {
            project.chooseDesign(document.currentDesign);
        } catch (const InputError& error) {
            current->fail(error.what());
        }
    }
    // Saving copies this file, so a project from elsewhere must not be able to point at just any file.
    project.rowFile = document.rowFile;
    if (project.rowFile != project.rowFile.filename() || project.rowFile == "." || project.rowFile == "..")
        in.field("rowFile")->fail("this must name a file in the project's own folder");
    return project;
}

std::string projectText(const Project& project) {
    json::Output out;
    json::writeFields(out, json::Document{.rowFile = project.rowFile.filename().string(),
                                          .currentDesign = project.currentDesign > 0 ? project.design().name : "",
                                          .project = project});
    return out.print();
}

Project loadProject(const fs::path& file) {
    if ((file.extension() == ".sql" && !looksLikeProject(file) && fs::exists(file)) || sqlite::applicationIdOf(file))
        throw InputError(file.string(), "this is a source, not a project. Import it to make one");
    Project project = parseProject(decodeText(readFileBytes(file), file.string()), file.string());
    if (!project.rowFile.empty())
        project.rowFile = fs::absolute(file).parent_path() / project.rowFile;
    if (std::error_code missing; project.rowFile.extension() == arrivingSuffix && !fs::exists(project.rowFile, missing))
        project.rowFile.replace_extension();
    return project;
}

Project saveProject(Project project, const fs::path& file, RowTransfer transfer) {
    const fs::path beside = rowFileBeside(file);
    std::error_code missing;
    const bool hasRows = fs::is_regular_file(project.rowFile, missing);
    const bool newRows = hasRows && !sameFile(project.rowFile, beside);
    if (newRows)
        saveWithNewRows(project, file, transfer);
    if (!project.rowFile.empty())
        project.rowFile = hasRows ? beside : beside.parent_path() / project.rowFile.filename();
    if (!newRows) {
        writeFile(file, projectText(project));
        if (hasRows) // Those of a save that was killed before its one step.
            fs::remove(fs::path(beside) += arrivingSuffix, missing);
    }
    return project;
}

fs::path rowFileBeside(const fs::path& projectFile) {
    return fs::absolute(projectFile) += ".rows.sqlite";
}

bool looksLikeProject(const fs::path& file) {
    QFile in(file);
    if (!in.open(QIODevice::ReadOnly))
        return false;
    const QByteArray start = in.read(256).replace('\0', QByteArray()).simplified().replace(' ', QByteArray());
    return start.contains(fmt::format("{{\"{}\":", json::versionField).c_str());
}

} // namespace rowsmith
