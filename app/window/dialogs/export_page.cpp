#include "app/export/export.h"
#include "app/window/dialogs/page_preview.h"
#include "app/window/dialogs/pages.h"
#include "app/window/dialogs/row_lines.h"
#include "app/window/session/qt_text.h"

#include <QFileInfo>

namespace rowsmith::ui {
namespace {

/// A text editor takes long to lay out more.
constexpr int mostPreviewLetters = 30'000;

bool isPicture(const ExportFormat& format) {
    return format.suffix == "svg" || format.suffix == "png";
}

/// Text; for a page rich text; or for a picture the URL of its SVG.
QString previewOf(const ExportFormat& format, const ExportJob& job) {
    if (isPicture(format))
        return "data:image/svg+xml;base64," +
               QByteArray::fromStdString((format.preview ? format.preview : format.content)(job)).toBase64();
    if (format.suffix == "html")
        return richTextOf(qt(format.content(job)), mostPreviewLetters);
    const QString text = qt(previewExport(format, job));
    return text.size() > mostPreviewLetters
               ? text.left(mostPreviewLetters) + "\n\n(The export goes on beyond this preview.)"
               : text;
}

class ExportPage : public DialogPage {
public:
    using DialogPage::DialogPage;

    void describe(DialogView& view) override {
        view.title = "Export " + qt(document().design().name);
        view.size = {1040, 680};
        for (const ExportFormat& each : exportFormats())
            view.item(each.carriesData ? "database" : "file", qt(each.title));
        if (std::exchange(shown_, chosen) != chosen) {
            path_ = suggestedPath();
            written_.clear();
        }
        view.form.note(qt(format().description), "plain");
        const bool goesToCluster = format().carriesData && format().isFolder();
        if (format().readsRows)
            rows_.describe(view, project(), goesToCluster ? RowLines::Kind::Other : RowLines::Kind::Sample);
        view.file(format().isFolder() ? "New folder" : "File", path_, {}, DialogView::Pick::NewFile);
        for (const QString& note : written_)
            view.form.note(note, "success");

        startPreview();
        if (!refusal_.isEmpty())
            view.entry("error", "error", "This cannot be exported yet", refusal_);
        else if (isPicture(format()))
            view.picture = preview_;
        else if (format().suffix == "html")
            view.page = preview_;
        else
            view.code = preview_;
        if (refusal_.isEmpty())
            view.action = isReplacing() ? "Replace " + qt(path_.filename().native()) : "Export";
        view.act = [this] { write(); };
    }

private:
    const ExportFormat& format() const { return exportFormats().at(chosen); }

    bool isReplacing() const { return !path_.empty() && warnedOf_ == path_; }

    std::filesystem::path suggestedPath() const {
        const ProjectFiles& files = *session().files();
        const std::string kind = format().name == format().suffix ? "" : '-' + format().name;
        const std::string name = files.name().replace('/', '_').toStdString() + kind;
        const std::filesystem::path folder = path_.empty() ? localPath(files.folder()) : path_.parent_path();
        return folder / (format().isFolder() ? name : name + '.' + format().suffix);
    }

    ExportOptions options() const {
        return {.rows = format().readsRows ? rows_.choice(session().sampleOptions()) : RowChoice{}};
    }

    void startPreview() {
        ExportOptions chosenOptions;
        try {
            chosenOptions = options();
        } catch (const InputError& error) {
            frame().worker().abandon();
            previewed_.reset();
            preview_ = qt(error.what());
            refusal_.clear();
            return;
        }
        const RowChoice& rows = chosenOptions.rows;
        const Inputs inputs{chosen, rows.data, rows.encoding, rows.dateOrder, rows.sample.has_value()};
        if (std::exchange(previewed_, inputs) == inputs)
            return;
        preview_.clear();
        refusal_.clear();
        run(
            [project = project(), chosenOptions, &exported = format()](const Progress& progress) {
                try {
                    return std::pair(previewOf(exported, ExportJob(project, chosenOptions, progress)), QString());
                } catch (const InputError& error) {
                    return std::pair(QString(), qt(error.what()));
                }
            },
            [this](const std::pair<QString, QString>& result) { std::tie(preview_, refusal_) = result; });
    }

    void write() {
        const QFileInfo target(qt(path_.native()));
        if (path_.empty())
            throw InputError("Say where to write it.");
        if (target.exists() && target == QFileInfo(session().files()->file()))
            throw InputError(path_.native(), "this is the project's own file. Give the export another name.");
        written_.clear();
        // A typed path passes no file dialog, so this is the only question.
        if (target.exists() && !isReplacing()) {
            warnedOf_ = path_;
            throw InputError(path_.native(), "this exists. Replace it, or give the export another name.");
        }
        warnedOf_.clear();
        await(
            "export " + target.fileName(),
            [project = project(), chosenOptions = options(), path = path_,
             &exported = format()](const Progress& progress) {
                return writeExport(exported, ExportJob(project, chosenOptions, progress), path);
            },
            [this, target](const ExportSummary& summary) {
                written_ << "Wrote " + target.absoluteFilePath();
                for (const std::string& note : summary.notes)
                    written_ << qt(note);
            });
    }

    using Inputs = std::tuple<int, std::string, std::string, std::optional<DateOrder>, bool>;

    int shown_ = -1;
    RowLines rows_;
    std::filesystem::path path_;
    std::filesystem::path warnedOf_;
    std::optional<Inputs> previewed_;
    QString preview_;
    QString refusal_;
    QStringList written_;
};

} // namespace

std::unique_ptr<DialogPage> exportPage(Session& session, DialogFrame& frame) {
    return std::make_unique<ExportPage>(session, frame);
}

} // namespace rowsmith::ui
