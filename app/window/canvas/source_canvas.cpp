#include "app/window/canvas/source_canvas.h"

#include "app/window/canvas/drawing.h"
#include "app/window/canvas/source_painting.h"
#include "app/window/session/qt_text.h"
#include "model/diagram/arrange.h"
#include "model/wording.h"

#include <QPainter>

#include <algorithm>

namespace rowsmith::ui {
namespace {

constexpr double fitMargin = 16;
constexpr double readableZoom = 0.8;
constexpr size_t mostDarkEdges = 80;
constexpr size_t mostStrongEdges = 24;

} // namespace

void SourceCanvas::componentComplete() {
    Canvas::componentComplete();
    connect(this, &Canvas::viewChanged, this, [this] { fitted_ = false; });
    connect(&document(), &Document::replaced, this, [this] {
        view_ = {.detail = view_.detail};
        rebuild();
        fit();
    });
    fit();
}

void SourceCanvas::refresh() {
    if (&diagram_.schema() != &document().schema() || !positions_.sameAs(document().project().positions))
        rebuild();
    const Layout& layout = document().layout();
    std::vector<TableMarks> marks(layout.placements.size());
    for (int table = 0; table < std::ssize(marks); ++table)
        marks[table] = {table, !layout.holds(table), layout.relational.contains(table)};
    for (const SearchIndexLayout& index : layout.searchIndexes) {
        for (const int column : index.columns)
            marks[index.table].searched.push_back(column);
    }
    for (const Omission& omission : document().design().omitted) {
        if (const auto table = omission.column.empty() ? document().schema().findTable(omission.table) : std::nullopt)
            marks[*table].unplaced = false;
    }
    if (std::exchange(marks_, marks) != marks)
        forgetPictures();
}

void SourceCanvas::rebuild() {
    if (&diagram_.schema() != &document().schema())
        forgetPictures();
    positions_ = document().project().positions;
    diagram_ = SourceDiagram(document().project().schema, *positions_, view_);
    hovered_ = {};
    shift_ = {};
    if (gesture_ != Gesture::None)
        mouseUngrabEvent();
    update();
    emit diagramChanged();
}

void SourceCanvas::setKeysOnly(bool keysOnly) {
    if (keysOnly == this->keysOnly())
        return;
    view_.detail = keysOnly ? Detail::Keys : Detail::Usual;
    view_.exceptions.clear();
    if (isComponentComplete()) {
        forgetPictures();
        rebuild();
    }
}

void SourceCanvas::setNeighboursOnly(bool neighboursOnly) {
    if (!isComponentComplete())
        return;
    std::vector<std::string> centres;
    for (const int table : neighboursOnly ? selection().relatedTables() : std::set<int>())
        centres.push_back(document().schema().tables[table].name);
    if (neighboursOnly && centres.empty())
        session().notify("Select a table first, to see it with its neighbours.");
    if (centres == view_.centres) {
        emit diagramChanged();
        return;
    }
    if (view_.centres.empty())
        viewOfAll_ = fitted_ ? std::nullopt : std::optional(std::pair(zoom(), offset()));
    view_.centres = centres;
    rebuild();
    if (centres.empty() && viewOfAll_)
        setView(viewOfAll_->first, viewOfAll_->second);
    else
        fit();
}

QString SourceCanvas::centres() const {
    return qt(listed(view_.centres, 2));
}

QList<int> SourceCanvas::shownTables() const {
    QList<int> tables;
    for (int table = 0; neighboursOnly() && table < std::ssize(diagram_.rects()); ++table) {
        if (!diagram_.rects()[table].isEmpty())
            tables << table;
    }
    return tables;
}

void SourceCanvas::fit() {
    const QRectF bounds = diagram_.bounds();
    if (!bounds.isEmpty() && width() > 4 * fitMargin && height() > 4 * fitMargin) {
        const double zoom =
            std::min({1.0, (width() - 2 * fitMargin) / bounds.width(), (height() - 2 * fitMargin) / bounds.height()});
        setView(zoom, boundingRect().center() - bounds.center() * zoom);
    }
    fitted_ = true;
}

void SourceCanvas::arrange() {
    session().runJob(
        "arrange the tables",
        [schema = document().project().schema](const Progress& progress) { return arrangeTables(*schema, progress); },
        [this](const Positions& positions) {
            document().edit("arrange the tables", [&](Project& project) { project.positions = positions; });
            setNeighboursOnly(false);
            fit();
        });
}

void SourceCanvas::reveal() {
    const std::set<int>& tables = selection().relatedTables();
    if (tables.empty() || gesture_ != Gesture::None)
        return;
    if (std::ranges::any_of(tables, [this](int table) { return diagram_.rects()[table].isEmpty(); }))
        setNeighboursOnly(true);
    const Subject& subject = selection().subject();
    const int table = subject.table >= 0 ? subject.table : *tables.begin();
    if (subject.column >= 0 && subject.column < std::ssize(diagram_.schema().tables[table].columns) &&
        diagram_.rowRect(table, subject.column).isEmpty())
        toggleDetail(table, Detail::All);
    const QRectF rect = diagram_.rects()[table];
    // What is picked in the design need only be seen here, but what is looked for must be legible.
    if (zoom() < (subject.htable < 0 && subject.table >= 0 ? legibleZoom : titlesZoom))
        zoomBy(readableZoom / zoom());
    if (!visibleWorld().contains(rect))
        centreOn(subject.column >= 0 && rect.height() > visibleWorld().height()
                     ? diagram_.rowRect(table, subject.column).center()
                     : rect.center());
}

void SourceCanvas::geometryChange(const QRectF& now, const QRectF& before) {
    Canvas::geometryChange(now, before);
    if (fitted_)
        fit();
    else
        emit viewChanged();
}

QRectF SourceCanvas::rectOf(const QString& table, const QString& column) const {
    const auto index = diagram_.schema().findTable(table.toStdString());
    if (!index || diagram_.rects()[*index].isEmpty())
        return {};
    if (column.isEmpty())
        return toView({diagram_.rects()[*index].topLeft(), QSizeF(cardWidth, cardHeaderHeight)});
    return toView(
        diagram_.rowRect(*index, diagram_.schema().tables[*index].findColumn(column.toStdString()).value_or(-1)));
}

std::vector<int> SourceCanvas::raisedTables() const {
    std::vector<int> raised;
    for (const auto& [name, detail] : view_.exceptions) {
        if (const auto table = diagram_.schema().findTable(name); table && detail == Detail::All)
            raised.push_back(*table);
    }
    raised.insert(raised.end(), selection().tables().begin(), selection().tables().end());
    return raised;
}

void SourceCanvas::paintWorld(QPainter& painter) {
    const QTransform transform(zoom(), 0, 0, zoom(), offset().x(), offset().y());
    paintGrid(painter, transform, boundingRect(), colors().strongBorder);
    paintLines(painter, transform);
    for (int table = 0; table < std::ssize(diagram_.rects()); ++table)
        paintTable(painter, table);
    for (const int table : raisedTables())
        paintTable(painter, table);
    paintMarks(painter);
}

void SourceCanvas::paintLines(QPainter& painter, const QTransform& transform) {
    const QRectF visible = visibleWorld();
    const std::set<int>& related = selection().relatedTables();
    const Selection::Kind kind = selection().kind();
    const auto isStrong = [&](const Relationship& line) {
        if (kind == Selection::Kind::Relationship)
            return line.child == selection().subject().table && line.key == selection().foreignKey();
        if (kind == Selection::Kind::Table || kind == Selection::Kind::Column)
            return related.contains(line.child) || related.contains(line.parent);
        return related.contains(line.child) && related.contains(line.parent);
    };
    std::vector<const Edge*> passing;
    std::vector<const Edge*> plain;
    std::vector<const Edge*> strong;
    for (const Edge& edge : diagram_.edges()) {
        if (!edge.bounds.intersects(visible))
            continue;
        const bool endsInView = visible.contains(edge.points.front()) || visible.contains(edge.points.back());
        (isStrong(edge.relationship) ? strong : endsInView ? plain : passing).push_back(&edge);
    }
    // Where there are many lines, those that only pass by would drown the others, and all would drown small cards.
    const bool crowded = plain.size() + passing.size() > mostDarkEdges;
    if (crowded && zoom() >= columnsZoom)
        paintEdges(painter, passing, transform, boundingRect(), colors().border, colors().canvas);
    else
        plain.insert(plain.end(), passing.begin(), passing.end());
    const QColor ink = crowded && zoom() < columnsZoom ? colors().border
                       : crowded || !strong.empty()    ? colors().strongBorder
                                                       : colors().faintText;
    paintEdges(painter, plain, transform, boundingRect(), ink, colors().canvas);
    if (strong.size() > mostStrongEdges)
        paintEdges(painter, std::exchange(strong, {}), transform, boundingRect(), colors().accent, colors().canvas);
    if (hovered_.part == SourceHit::Part::Edge)
        strong.push_back(&diagram_.edges()[hovered_.index]);
    for (const Edge* edge : strong)
        paintStrongEdge(painter, *edge, transform, colors().accent, colors().canvas);
}

void SourceCanvas::paintTable(QPainter& painter, int table) {
    const QRectF& rect = diagram_.rects()[table];
    if (!rect.intersects(visibleWorld()))
        return;
    if (zoom() < titlesZoom) {
        painter.setRenderHint(QPainter::Antialiasing, false);
        const bool related = selection().relatedTables().contains(table);
        const QRect box = toView(rect).toRect();
        const QColor hue = marks_[table].unplaced ? colors().strongBorder : colors().hue(table);
        painter.fillRect(box, related ? colors().accent : colors().surface);
        if (!related)
            painter.fillRect(box, faded(hue, 0.5));
        return;
    }
    drawCard(painter, table, rect, [&](QPainter& inner) {
        paintTableCard(inner, colors(), diagram_.schema().tables[table], diagram_.card(table), zoom(), marks_[table]);
    });
}

void SourceCanvas::paintMarks(QPainter& painter) {
    using Part = SourceHit::Part;
    const bool own = selection().kind() == Selection::Kind::Table || selection().kind() == Selection::Kind::Column;
    for (const int table : selection().relatedTables()) {
        if (zoom() >= titlesZoom && diagram_.rects()[table].intersects(visibleWorld()))
            drawOutline(painter, diagram_.rects()[table], own);
    }
    if (zoom() >= columnsZoom) {
        for (const auto& [table, column] : selection().relatedColumns())
            painter.fillRect(toView(diagram_.rowRect(table, column)), faded(colors().accent, own ? 0.16 : 0.1));
        if (hovered_.part == Part::Column)
            painter.fillRect(toView(diagram_.rowRect(hovered_.table, hovered_.index)), faded(colors().accent, 0.08));
        if (zoom() >= legibleZoom && hovered_.table >= 0 && hovered_.part != Part::Edge && gesture_ != Gesture::Move) {
            const QRectF card = diagram_.rects()[hovered_.table];
            const QPointF centre = toView(card.topRight() + QPointF(-headerButtonWidth, cardHeaderHeight) / 2);
            const double radius = std::max(8.0, 11 * zoom());
            const QPointF reach(radius, radius);
            fillRounded(painter, {centre - reach, centre + reach}, radius, colors().accent);
            drawIcon(painter, centre, "arrow-right", colors().accentText, 1.25 * radius);
        }
    }
    if (gesture_ == Gesture::Band) {
        const QRectF band = QRectF(toView(grabbed_), pointer_).normalized();
        fillRounded(painter, band, 2, faded(colors().accent, 0.1));
        strokeRounded(painter, band, 2, QPen(colors().accent));
    }
}

} // namespace rowsmith::ui
