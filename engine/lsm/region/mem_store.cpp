#include "engine/lsm/region/mem_store.h"

#include <algorithm>
#include <bit>
#include <new>

namespace rowsmith::lsm {
namespace {

/// A KeyValue object and its entry in a ConcurrentSkipListMap.
constexpr std::size_t heapBytesPerCell = 32 + 40;

constexpr std::size_t aligned(std::size_t size) {
    return (size + 7) / 8 * 8;
}

void prefetchRow(const void* near) {
    for (int line = -3; near && line < 6; ++line)
        __builtin_prefetch(static_cast<const char*>(near) + 64 * line);
}

} // namespace

/// Its links lie before it in memory, the lowest nearest, and its flat cell after it.
class MemStore::Node {
public:
    using Link = std::atomic<Node*>;

    Node(int height, std::uint64_t sequence) : sequence_(sequence), height_(height) {}

    static Node* ofRow(const char* sizedRow) { return reinterpret_cast<Node*>(const_cast<char*>(sizedRow) - 8) - 1; }

    int height() const { return static_cast<int>(height_); }
    std::uint64_t sequence() const { return sequence_; }
    char* bytes() { return reinterpret_cast<char*>(this + 1); }
    Key key() { return FlatCell(bytes()).key(); }
    Node* next(int level) { return link(level).load(std::memory_order_acquire); }
    void setNext(int level, Node* node) { link(level).store(node, std::memory_order_release); }

private:
    Link& link(int level) { return reinterpret_cast<Link*>(this)[-1 - level]; }

    std::uint64_t sequence_ : 56;
    std::uint64_t height_ : 8;
};

class MemStore::ListCursor final : public Cursor {
public:
    ListCursor(const MemStore& store, std::uint64_t readPoint)
        : Cursor(0, false), store_(store), readPoint_(readPoint) {}

    std::uint64_t sequence() const override { return node_->sequence(); }
    void next() override { settleOn(node_->next(0)); }

    void seek(const Key& target) override {
        // Most seeks go a few cells ahead.
        constexpr int stepsWorthTrying = 8;
        if (state_ == State::AtCell && compare(key_, target) < 0) {
            for (int step = 0; step < stepsWorthTrying; ++step) {
                next();
                if (state_ == State::Exhausted || compare(key_, target) >= 0)
                    return;
            }
        }
        // Another reader may have linked earlier cells in since the search passed.
        for (settleOn(lastBelow(target)->next(0)); state_ == State::AtCell && compare(key_, target) < 0;)
            next();
    }

    void seekPreviousRow(std::string_view row) override {
        for (Node* last = row.empty() ? lastOfAll() : lastBelow({row}); last != store_.head_; last = lastBelow({row})) {
            row = last->key().row;
            state_ = State::Exhausted;
            seek({row});
            if (state_ == State::AtCell && sameBytes(key_.row, row))
                return;
        }
        state_ = State::Exhausted;
    }

private:
    Node* lastBelow(const Key& key) const {
        std::array<Node*, maxHeight> path{};
        return store_.descend(key, store_.head_, maxHeight - 1, path.data());
    }

    Node* lastOfAll() const {
        Node* node = store_.head_;
        for (int level = maxHeight - 1; level >= 0; --level)
            while (Node* next = node->next(level))
                node = next;
        return node;
    }

    void settleOn(Node* node) {
        while (node && node->sequence() > readPoint_)
            node = node->next(0);
        node_ = node;
        state_ = node ? State::AtCell : State::Exhausted;
        if (!node)
            return;
        show(FlatCell(node->bytes()));
        // Rows lie where they were written. A link higher up leads to one that will be needed soon.
        if (node->height() > 2)
            prefetchRow(node->next(2));
        if (node->height() > 1)
            prefetchRow(node->next(1));
    }

    const MemStore& store_;
    std::uint64_t readPoint_;
    Node* node_ = nullptr;
};

MemStore::Node* MemStore::newNode(int height, std::size_t cellSize, std::uint64_t sequence) {
    char* memory = arena_.allocate(height * sizeof(Node::Link) + sizeof(Node) + aligned(cellSize));
    for (int level = 0; level < height; ++level, memory += sizeof(Node::Link))
        new (memory) Node::Link(nullptr);
    return new (memory) Node(height, sequence);
}

std::int64_t MemStore::add(const WrittenRow& row, std::size_t family, std::string_view familyName, Timestamp now) {
    const std::lock_guard lock(mutex_);
    if (!head_) {
        head_ = newNode(maxHeight, 0, 0);
        lastPath_.fill(head_);
        firstSequence_ = row.sequence;
        firstWriteTime_ = now;
    }
    Node* previous = nullptr;
    std::int64_t count = 0;
    std::int64_t growth = 0;
    Timestamp minTime = minTime_;
    Timestamp maxTime = maxTime_;
    for (const WrittenCell& cell : row.cells) {
        if (cell.family != family)
            continue;
        random_ = random_ * 6364136223846793005U + 1442695040888963407U;
        const Key key{row.row, cell.qualifier, cell.timestamp, cell.type};
        const std::size_t size = 8 + flatKeySize(key, familyName) + cell.value.size();
        Node* node = newNode(std::min(1 + std::countl_zero(random_) / 2, maxHeight), size, row.sequence);
        storeFlatCell(node->bytes(), key, familyName, cell.value);
        if (previous)
            previous->setNext(0, node);
        else
            pile_.push_back(SortEntry::of(node->bytes() + 8, row.row));
        previous = node;
        ++count;
        growth += static_cast<std::int64_t>(aligned(size) + heapBytesPerCell);
        minTime = std::min(minTime, earliestTimeAffected(key));
        maxTime = std::max(maxTime, cell.timestamp);
    }
    minTime_.store(minTime, std::memory_order_release);
    maxTime_.store(maxTime, std::memory_order_release);
    heapBytes_.store(heapBytes_ + growth, std::memory_order_release);
    cells_.store(cells_ + count, std::memory_order_release);
    return growth;
}

MemStore::Node* MemStore::descend(const Key& key, Node* from, int level, Node** path) const {
    for (const Node* notBelow = nullptr; level >= 0; --level) {
        Node* next = from->next(level);
        for (; next && next != notBelow && compare(next->key(), key) < 0; next = from->next(level))
            from = next;
        notBelow = next;
        path[level] = from;
    }
    return from;
}

/// Goes before any equal key, so that the later write wins.
void MemStore::insert(Node* node) {
    const Key key = node->key();
    const auto brackets = [&](int level) {
        Node* before = lastPath_.at(level);
        Node* after = before->next(level);
        return (before == head_ || compare(before->key(), key) < 0) && (!after || compare(after->key(), key) >= 0);
    };
    // The pile is sorted, so the last insertion's path mostly fits from a low level on.
    int level = 0;
    while (level < maxHeight && !brackets(level))
        ++level;
    descend(key, level < maxHeight ? lastPath_.at(level) : head_, level - 1, lastPath_.data());
    for (level = 0; level < node->height(); ++level) {
        node->setNext(level, lastPath_.at(level)->next(level));
        lastPath_.at(level)->setNext(level, node);
        lastPath_.at(level) = node;
    }
}

std::unique_ptr<Cursor> MemStore::cursor(std::uint64_t readPoint) {
    const std::lock_guard lock(mutex_);
    sortByRow(pile_);
    for (std::size_t at = 0; at < pile_.size(); ++at) {
        prefetchRow(pile_[std::min(at + 8, pile_.size() - 1)].record);
        for (Node *node = Node::ofRow(pile_[at].record), *sibling = nullptr; node; node = sibling) {
            sibling = node->next(0);
            insert(node);
        }
    }
    pile_.clear();
    return std::make_unique<ListCursor>(*this, readPoint);
}

} // namespace rowsmith::lsm
