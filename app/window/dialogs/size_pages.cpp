#include "app/window/designing/selection_actions.h"
#include "app/window/dialogs/pages.h"
#include "app/window/session/qt_text.h"
#include "model/edit/source_edits.h"
#include "model/facts.h"
#include "model/statistics.h"
#include "model/temporal.h"
#include "model/wording.h"

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr double mostRows = 1e15;

class SizesPage : public DialogPage {
public:
    SizesPage(Session& session, DialogFrame& frame)
        : DialogPage(session, frame), column_(session.selection()->subject().column) {
        chosen = std::max(0, session.selection()->subject().table);
    }

    void describe(DialogView& view) override {
        view.title = "Sizes in production";
        view.subtitle =
            "Every estimate is for these sizes. What you leave empty is assumed from keys, types and names.";
        view.size = {820, 600};
        const Schema& schema = document().schema();
        if (schema.tables.empty())
            return;
        if (!std::exchange(schema_, project().schema).sameAs(schema_))
            statistics_ = completeStatistics(schema);
        for (size_t i = 0; i < schema.tables.size(); ++i)
            view.item("table", qt(schema.tables[i].name),
                      qt((schema.tables[i].rows ? "" : "≈ ") + countText(statistics_.tables[i].rows)));
        chosen = std::min(chosen, static_cast<int>(schema.tables.size()) - 1);
        view.quantity(
            "Rows", table().rows, 0, mostRows, [this](auto rows) { setRows(rows); },
            assumed(countText(statistics_.tables[chosen].rows)));
        view.form.note(
            "Such as 2500000 or 2.5M. The distinct counts of its keys, and of keys that refer to it, follow.");
        if (!table().columns.empty())
            describeColumn(view);
        view.form.heading("All tables");
        view.quantity(
            "Multiply the rows by", {}, 1e-9, 1e12,
            [this](auto factor) {
                edit("scale every table", [&](Schema& each) { scaleSchema(each, factor.value_or(1)); });
            },
            "Such as 1000, and then Enter");
        view.form.note("Small lookup tables keep their size.");
    }

private:
    static QString assumed(const std::string& text) { return qt(text + ", assumed"); }
    const Table& table() const { return document().schema().tables.at(chosen); }

    void edit(const QString& label, const std::function<void(Schema&)>& change) const {
        document().edit(label, [&](Project& project) { project.schema.edit(change); });
    }

    void setRows(std::optional<double> rows) const {
        edit("resize " + qt(table().name), [&](Schema& schema) {
            if (rows)
                resizeTable(schema, chosen, std::round(*rows));
            else
                schema.tables[chosen].rows.reset();
        });
    }

    void describeAs(const std::function<void(Column&)>& change) const {
        Column column = table().columns.at(column_);
        change(column);
        adopt("describe " + qt(column.name), changeColumn(project(), chosen, column_, column));
    }

    void setFact(std::optional<double> ColumnFacts::* fact, std::optional<double> value) const {
        describeAs([&](Column& column) { column.facts.*fact = value; });
    }

    void describeColumn(DialogView& view) {
        if (column_ < 0 || column_ >= std::ssize(table().columns))
            column_ = 0;
        QStringList names;
        for (const Column& column : table().columns)
            names << qt(column.name);
        view.form.heading("Its values");
        view.form.choice("Column", names, column_, [this](int column) { column_ = column; });
        const Column& column = table().columns[column_];
        const ColumnStatistics& guess = statistics_.tables[chosen].columns[column_];
        const auto add = [&](const QString& label, std::optional<double> ColumnFacts::* fact, double lowest,
                             double highest, double guessed, double unit = 1) {
            const auto scaled = [](std::optional<double> value, double by) { return value ? *value * by : value; };
            view.quantity(
                label, scaled(column.facts.*fact, unit), lowest, highest,
                [=, this](auto value) { setFact(fact, scaled(value, 1 / unit)); },
                assumed(guessed < 0 ? std::to_string(std::llround(guessed)) : countText(guessed * unit)));
        };
        add("Distinct values", &ColumnFacts::distinct, 0, mostRows, guess.distinct);
        add("Commonest value, %", &ColumnFacts::topShare, 0, 100, guess.topShare, 100);
        view.form.with("hint", "The share of rows that hold it: the skew, which decides hotspots and the widest row.");
        if (column.nullable)
            add("NULL, %", &ColumnFacts::nullShare, 0, 100, guess.nullShare, 100);
        if (column.type.isNumber()) {
            add("Lowest", &ColumnFacts::lowest, -1e18, 1e18, guess.lowest);
            add("Highest", &ColumnFacts::highest, -1e18, 1e18, guess.highest);
            view.form.toggle("Filled from a sequence", column.generated,
                             [this](bool generated) { describeAs([&](Column& each) { each.generated = generated; }); });
        } else if (column.type.isTemporal()) {
            addMoment(view, "Earliest", &ColumnFacts::lowest, guess.lowest);
            addMoment(view, "Latest", &ColumnFacts::highest, guess.highest);
        } else if (column.type.kind != TypeKind::Boolean && column.type.kind != TypeKind::Uuid) {
            add("Mean bytes", &ColumnFacts::width, 0, 1e10, guess.width);
        }
    }

    void addMoment(DialogView& view, const QString& label, std::optional<double> ColumnFacts::* fact, double guess) {
        const Column& column = table().columns[column_];
        const auto text = [kind = column.type.kind](double micros) {
            return formatTemporal(std::llround(micros), kind);
        };
        view.form.text(label, column.facts.*fact ? text(*(column.facts.*fact)) : "",
                       [=, this, kind = column.type.kind](const std::string& input) {
                           const auto micros = parseTemporal(input, kind);
                           if (!micros && !input.empty())
                               throw InputError(label.toStdString(), "write it like " + text(guess) + ".");
                           setFact(fact, micros ? std::optional<double>(*micros) : std::nullopt);
                       });
        view.form.with("placeholder", assumed(text(guess)));
    }

    int column_;
    Shared<Schema> schema_;
    Statistics statistics_;
};

struct HardwareField {
    const char* label; ///< Without a member, a heading.
    double HardwareProfile::* member = nullptr;
    double lowest = 0;
    double highest = 1e6;
};

constexpr std::array hardwareFields{
    HardwareField{"Block cache, GiB", &HardwareProfile::cacheGiB},
    HardwareField{"Region size, GiB", &HardwareProfile::regionGiB, 0.001},
    HardwareField{"Disk seek, ms", &HardwareProfile::diskSeekMs},
    HardwareField{"Disk, MiB/s", &HardwareProfile::diskMiBPerSecond, 0.001},
    HardwareField{"Network, MiB/s", &HardwareProfile::networkMiBPerSecond, 0.001},
    HardwareField{"Share of local data", &HardwareProfile::locality, 0, 1},
    HardwareField{"What each piece of work takes, in ms"},
    HardwareField{"A round trip", &HardwareProfile::rpcMs},
    HardwareField{"Finding a row", &HardwareProfile::seekMs},
    HardwareField{"Opening a scanner", &HardwareProfile::scannerMs},
    HardwareField{"Passing a row", &HardwareProfile::rowScanMs},
    HardwareField{"Reading a MiB", &HardwareProfile::blockMiBMs},
    HardwareField{"Returning a MiB", &HardwareProfile::resultMiBMs},
    HardwareField{"Writing a row", &HardwareProfile::rowWriteMs},
    HardwareField{"Syncing the log", &HardwareProfile::syncMs},
    HardwareField{"Scanning backwards"},
    HardwareField{"Times slower", &HardwareProfile::reverseFactor},
};

constexpr std::array outsideFields{
    HardwareField{"A search engine, in ms"},
    HardwareField{"A search", &HardwareProfile::searchMs},
    HardwareField{"Each key found", &HardwareProfile::searchHitMs},
    HardwareField{"Indexing a row", &HardwareProfile::searchDocumentMs},
    HardwareField{"A commit", &HardwareProfile::searchCommitMs},
    HardwareField{"The SQL database, in ms"},
    HardwareField{"A statement", &HardwareProfile::sqlMs},
    HardwareField{"Passing an SQL row", &HardwareProfile::sqlRowScanMs},
    HardwareField{"Sending an SQL row", &HardwareProfile::sqlRowMs},
    HardwareField{"Writing an SQL row", &HardwareProfile::sqlWriteMs},
};

class HardwarePage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        view.title = "The cluster's hardware";
        view.subtitle = "It turns counted work into estimated time. Cache, disk and network are those of one server.";
        view.size = {520, 660};
        const HardwareProfile& hardware = project().hardware;
        view.form.number("Region servers", hardware.servers, 1, 100'000,
                         [this](int servers) { edit([&](HardwareProfile& each) { each.servers = servers; }); });
        std::vector<HardwareField> fields(hardwareFields.begin(), hardwareFields.end());
        if (showsOutside(session()))
            fields.insert(fields.end(), outsideFields.begin(), outsideFields.end());
        for (const HardwareField& field : fields) {
            if (!field.member) {
                view.form.heading(field.label);
                continue;
            }
            view.quantity(field.label, hardware.*field.member, field.lowest, field.highest, [this, field](auto value) {
                edit([&](HardwareProfile& each) { each.*field.member = *value; });
            });
        }
        view.aside = true;
        view.action = hardware == HardwareProfile{} ? "" : "Back to the defaults";
        view.act = [this] { edit([](HardwareProfile& each) { each = {}; }); };
    }

private:
    void edit(const std::function<void(HardwareProfile&)>& change) const {
        document().edit("change the hardware", [&](Project& project) { change(project.hardware); });
    }
};

} // namespace

std::unique_ptr<DialogPage> sizesPage(Session& session, DialogFrame& frame) {
    return std::make_unique<SizesPage>(session, frame);
}

std::unique_ptr<DialogPage> hardwarePage(Session& session, DialogFrame& frame) {
    return std::make_unique<HardwarePage>(session, frame);
}

} // namespace rowsmith::ui
