#pragma once

#include "app/window/designing/placements.h"
#include "app/window/session/view_model.h"

#include <QPointF>

#include <map>
#include <optional>
#include <tuple>
#include <vector>

namespace rowsmith::ui {

/// Something on its way to a place in the design, and what dropping it where it hovers would do.
class Carry : public rowsmith::ui::ViewModel {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(bool active READ active NOTIFY changed)
    Q_PROPERTY(QString name MEMBER name_ NOTIFY changed)
    Q_PROPERTY(QString icon READ icon NOTIFY changed)
    /// Empty if it cannot make an HTable of its own.
    Q_PROPERTY(QString canvasOffer MEMBER canvasOffer_ NOTIFY changed)
    Q_PROPERTY(bool overCanvas READ overCanvas NOTIFY changed)
    /// The same for its place outside HBase. Empty while such places are out of sight.
    Q_PROPERTY(QString outsideOffer MEMBER outsideOffer_ NOTIFY changed)
    Q_PROPERTY(bool overOutside READ overOutside NOTIFY changed)
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString description READ description NOTIFY changed)
    Q_PROPERTY(QString refusal READ refusal NOTIFY changed)
    Q_PROPERTY(int way MEMBER way_ NOTIFY changed)
    Q_PROPERTY(int ways READ ways NOTIFY changed)
    Q_PROPERTY(QVariantList preview MEMBER preview_ NOTIFY previewed)
    /// In the scene.
    Q_PROPERTY(QPointF position READ position NOTIFY moved)

public:
    using ViewModel::ViewModel;

    void begin(Cargo cargo);
    void moveTo(QPointF scene);
    /// The design canvas answers moved() with this.
    void hover(const Target& target);
    void nextWay();
    void drop();
    void cancel();

    bool active() const { return cargo_.has_value(); }
    const Cargo& cargo() const { return *cargo_; }
    const Target& target() const { return target_; }
    QPointF position() const { return position_; }
    bool accepts(const Target& target);

    QString icon() const;
    bool overCanvas() const { return target_.kind == Target::Kind::Canvas; }
    bool overOutside() const;
    /// The targets of the strip at the foot of the design, from left to right.
    const std::vector<Target>& stripTargets() const { return stripTargets_; }
    QString title() const;
    QString description() const;
    QString refusal() const;
    int ways() const { return static_cast<int>(placements_.ways.size()); }

signals:
    void began();
    void moved();
    void changed();
    void previewed();

private:
    void refresh() override;
    void showWay(int way);

    std::optional<Cargo> cargo_;
    Project project_; ///< What the cargo's indexes refer to.
    QString name_;
    QString canvasOffer_;
    QString outsideOffer_;
    std::vector<Target> stripTargets_;
    QPointF position_;
    Target target_;
    Placements placements_;
    int way_ = 0;
    QVariantList preview_;
    std::map<std::tuple<Target::Kind, int, int>, bool> accepted_;
    Worker previewer_;
};

} // namespace rowsmith::ui
