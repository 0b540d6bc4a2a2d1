#pragma once

#include "app/window/costs/page_model.h"
#include "app/window/session/row_list.h"

#include <map>
#include <memory>
#include <string>

namespace rowsmith::ui {

/// Runs one statement on the sample, and again whenever it, the design or the sample changes.
class RunModel : public rowsmith::ui::PageModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(int statement MEMBER statement_ NOTIFY wanted)
    Q_PROPERTY(rowsmith::ui::RowList* parameters READ parameters CONSTANT)
    Q_PROPERTY(rowsmith::ui::RowList* blocks READ blocks CONSTANT)
    /// The "steps", and once it has run the "sides", "table", "costs", "summary" and "sample" (run_report.h).
    Q_PROPERTY(QVariantMap report MEMBER report_ NOTIFY reported)

public:
    explicit RunModel(QObject* parent = nullptr);

    RowList* parameters() { return &parameters_; }
    RowList* blocks() { return &blocks_; }

    Q_INVOKABLE void run();
    /// Also forgets the values that were typed.
    Q_INVOKABLE void drawAgain();
    Q_INVOKABLE void setParameter(const QString& name, const QString& text);

signals:
    void reported();

private:
    struct Choices {
        std::map<std::string, std::string> given;
        int draw = 0;

        bool operator==(const Choices&) const = default;
    };
    struct Request {
        std::shared_ptr<const Assessment> assessment;
        std::string name;
        Choices choices;
        SampleOptions options;

        bool operator==(const Request&) const = default;
    };
    struct Result {
        QVariantMap report;
        QList<QVariantMap> parameters;
        QList<QVariantMap> blocks;
        QString error;
    };
    class Bench;

    void update(const std::shared_ptr<const Assessment>& assessment) override;
    void show(const Result& result);

    int statement_ = -1;
    Request request_;
    std::map<std::string, Choices> choices_; ///< By statement.
    std::shared_ptr<Bench> bench_;
    RowList parameters_;
    RowList blocks_;
    QVariantMap report_;
};

} // namespace rowsmith::ui
