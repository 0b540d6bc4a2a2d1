#include "app/actions/import_project.h"
#include "app/actions/source_changes.h"
#include "app/window/dialogs/pages.h"
#include "app/window/dialogs/source_choice.h"
#include "app/window/session/qt_text.h"
#include "model/import/quantity.h"
#include "model/wording.h"

#include <fmt/core.h>

namespace rowsmith::ui {
namespace {

void addWorkloadFiles(DialogView& view, WorkloadFiles& files) {
    view.file("Query file", files.queries, "SQL, with -- name: and -- rate: lines");
    view.file("Query log", files.log, "Of PostgreSQL or MySQL, or pg_stat_statements");
    view.form.text("Time that it covers", files.logSeconds ? fmt::format("{} s", *files.logSeconds) : "",
                   [&files](const std::string& text) {
                       const auto seconds = parseSeconds(text);
                       if (!text.empty() && seconds.value_or(0) <= 0)
                           throw InputError("Give a time such as 20 min or 7 days.");
                       files.logSeconds = seconds;
                   });
    view.form.with("placeholder", "Only for a log with no times, such as 7 days");
    view.file("Row counts", files.rows, "A table's name and its rows on each line");
}

class WorkloadFilesPage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        if (!notes_.empty()) {
            view.title = "The workload has " + qt(counted(project().workload->statements.size(), "statement"));
            for (const std::string& note : notes_)
                view.entry("note", "note", {}, qt(note));
            view.size = {640, 360};
            return;
        }
        view.title = "Load a workload";
        view.subtitle = "A log's statements are grouped by shape and given their rates. No logged value is kept.";
        view.size = {640, 0};
        addWorkloadFiles(view, files_);
        if (!project().workload->statements.empty())
            view.form.toggle("Replace the statements that the project has", replace_,
                             [this](bool on) { replace_ = on; });
        view.action = "Load";
        view.act = [this] { load(); };
    }

private:
    void load() {
        if (files_.queries.empty() && files_.log.empty() && files_.rows.empty())
            throw InputError("Choose at least one file.");
        run(
            [project = project(), files = files_, replace = replace_](const Progress& progress) {
                std::vector<std::string> notes;
                const auto change = replace ? WorkloadChange::Replace : WorkloadChange::Add;
                Project changed = withWorkload(project, files, change, progress, &notes);
                return std::pair(std::move(changed), std::move(notes));
            },
            [this](auto loaded) {
                adopt("load a workload", loaded.first);
                notes_ = std::move(loaded.second);
                session().showPage("Queries");
                if (notes_.empty())
                    frame().finish();
            });
    }

    WorkloadFiles files_;
    bool replace_ = false;
    std::vector<std::string> notes_;
};

class ImportPage : public DialogPage {
public:
    ImportPage(Session& session, DialogFrame& frame, bool live) : DialogPage(session, frame), source_(live) {}

    void describe(DialogView& view) override {
        view.title = "Import";
        view.size = {640, 0};
        source_.describe(view);
        view.form.heading("How it is used (optional)");
        addWorkloadFiles(view, files_);
        view.action = "Import";
        view.act = [this] { start(); };
    }

private:
    void start() {
        ImportRequest request = source_.request();
        request.workload = files_;
        const auto notes = std::make_shared<std::vector<std::string>>();
        // The dialog goes with the old project, so the notes must not wait for it.
        QObject::connect(
            session().files(), &ProjectFiles::opened, &session(),
            [notes, session = &session()] {
                if (!notes->empty())
                    session->openDialog("NotesDialog", {{"notes", qt(joined(*notes, "\n\n"))}});
            },
            Qt::SingleShotConnection);
        session().files()->importWith(source_.name(), [=](const auto& rowFile, const Progress& progress) {
            ImportRequest own = request;
            own.options.rowFile = rowFile;
            std::vector<std::string> made;
            Project project = importProject(own, progress, &made);
            *notes = std::move(made);
            return project;
        });
    }

    SourceChoice source_;
    WorkloadFiles files_;
};

class ReimportPage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        if (result_) {
            describeResult(view);
            return;
        }
        view.title = "Import a newer version of the source";
        view.subtitle = "The layout, the statements, the declared sizes and the designs stay. You see what differs "
                        "before anything changes.";
        view.size = {640, 0};
        source_.describe(view);
        view.action = "Show what differs";
        view.act = [this] { compare(); };
    }

private:
    void compare() {
        ImportRequest request = source_.request();
        request.options.rowFile = session().files()->newRowFile();
        run([project = project(), request](
                const Progress& progress) { return reimport(project, importProject(request, progress), progress); },
            [this](Reimport result) { result_ = std::move(result); });
    }

    void describeResult(DialogView& view) {
        view.title = "What differs in " + source_.name();
        view.size = {720, 520};
        for (const Misfit& misfit : result_->misfits)
            view.entry("error", "error", qt(capitalised(misfit.subject)), qt(misfit.message), "no longer fits");
        static constexpr std::array looks{std::pair("add", "success"), std::pair("minus", "warning"),
                                          std::pair("edit", "accent")};
        for (const SchemaChange& change : result_->changes) {
            const auto [icon, tone] = looks[static_cast<size_t>(change.kind)];
            view.entry(icon, tone, qt(change.table), qt(change.message), qt(nameOf(change.kind)));
        }
        if (result_->changes.empty())
            view.entry("success", "success", "The schema has not changed", "Any rows that it holds are taken afresh.");
        view.action = "Take the new version";
        view.act = [this] {
            adopt("import the source again", result_->project);
            frame().finish();
        };
    }

    SourceChoice source_{false};
    std::optional<Reimport> result_;
};

} // namespace

std::unique_ptr<DialogPage> workloadFilesPage(Session& session, DialogFrame& frame) {
    return std::make_unique<WorkloadFilesPage>(session, frame);
}

std::unique_ptr<DialogPage> importPage(Session& session, DialogFrame& frame) {
    return std::make_unique<ImportPage>(session, frame, false);
}

std::unique_ptr<DialogPage> databasePage(Session& session, DialogFrame& frame) {
    return std::make_unique<ImportPage>(session, frame, true);
}

std::unique_ptr<DialogPage> reimportPage(Session& session, DialogFrame& frame) {
    return std::make_unique<ReimportPage>(session, frame);
}

} // namespace rowsmith::ui
