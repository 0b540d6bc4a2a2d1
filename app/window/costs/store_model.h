#pragma once

#include "app/window/costs/page_model.h"
#include "app/window/session/row_list.h"

#include <memory>

namespace rowsmith::ui {

class HeatHistory;
class Sandbox;

/// Each HTable's size and load in production, and for the chosen one its files in the sample or its heat map.
class StoreModel : public rowsmith::ui::PageModel {
    Q_OBJECT
    QML_ELEMENT
    /// Whether to work out the heat map in place of the regions.
    Q_PROPERTY(bool heatWanted MEMBER heatWanted_ NOTIFY wanted)
    Q_PROPERTY(rowsmith::ui::RowList* htables READ htables CONSTANT)
    Q_PROPERTY(rowsmith::ui::RowList* regions READ regions CONSTANT)
    /// Of all regions together (store_lines.h); empty until they are known.
    Q_PROPERTY(QVariantMap totals MEMBER totals_ NOTIFY changed)
    Q_PROPERTY(int current MEMBER current_ NOTIFY changed)
    Q_PROPERTY(QString name MEMBER name_ NOTIFY changed)
    Q_PROPERTY(QString servers MEMBER servers_ NOTIFY changed)
    /// One map for the reads and one for the writes; empty until they are known.
    Q_PROPERTY(QVariantList heat MEMBER heat_ NOTIFY changed)
    /// Its writes have a hotspot, and its key has no salt.
    Q_PROPERTY(bool saltWanted MEMBER saltWanted_ NOTIFY changed)
    /// What the last button did.
    Q_PROPERTY(QString outcome MEMBER outcome_ NOTIFY changed)
    Q_PROPERTY(QString transcript MEMBER transcript_ NOTIFY changed)

public:
    explicit StoreModel(QObject* parent = nullptr);

    RowList* htables() { return &htables_; }
    RowList* regions() { return &regions_; }

    Q_INVOKABLE void choose(int htable);
    /// An edit of the design.
    Q_INVOKABLE void addSalt();

    // These do nothing while other work is under way.
    Q_INVOKABLE void write();
    Q_INVOKABLE void flush();
    Q_INVOKABLE void compact();
    Q_INVOKABLE void split();
    Q_INVOKABLE void crash();
    /// Back to the sample as it is loaded.
    Q_INVOKABLE void reset();
    /// Runs a command of HBase's shell, and says whether it was taken.
    Q_INVOKABLE bool enter(const QString& command);

private:
    using Command = std::function<std::string(Sandbox&, const Progress&)>;

    struct Request {
        std::shared_ptr<const Assessment> assessment;
        int htable = -1;
        bool heat = false;
        SampleOptions options;

        bool operator==(const Request&) const = default;
    };

    void followSelection() override { emit wanted(); }
    void update(const std::shared_ptr<const Assessment>& assessment) override;
    void list(const Analysis& analysis);
    void showHeat();
    void press(std::string (Sandbox::*action)());
    void run(const Command& command, const std::function<void(const QString&)>& done);
    bool ready();

    bool heatWanted_ = false;
    Request request_;
    std::shared_ptr<Sandbox> sandbox_;
    RowList htables_;
    RowList regions_;
    int current_ = -1;
    QString name_;
    QString servers_;
    QVariantMap totals_;
    QVariantList heat_;
    bool saltWanted_ = false;
    std::shared_ptr<HeatHistory> heatHistory_;
    QString outcome_;
    QString transcript_;
};

} // namespace rowsmith::ui
