#include "engine/analysis/assignment.h"

#include <cmath>
#include <map>
#include <queue>
#include <unordered_map>
#include <utility>

namespace goshawk {
namespace {

/// The Hungarian method by shortest augmenting paths. It visits only the candidates near each left, so thousands of
/// tracks that never meet cost little.
class Matcher {
public:
    explicit Matcher(std::span<const Candidate> candidates)
    {
        std::map<int, std::vector<Edge>> edgesOfLeft;
        std::unordered_map<int, size_t> columnOfRight;
        for (const Candidate& candidate : candidates)
            edgesOfLeft[candidate.left].push_back(
                {columnOfRight.try_emplace(candidate.right, columnOfRight.size()).first->second, &candidate});
        m_columns.resize(columnOfRight.size());
        for (auto& entry : edgesOfLeft) {
            entry.second.push_back({m_columns.size(), nullptr}); // a column of its own, for staying single
            m_columns.emplace_back();
            m_rows.push_back({std::move(entry.second)});
        }
        for (Row& row : m_rows)
            place(row);
    }

    std::vector<Candidate> pairs() const
    {
        std::vector<Candidate> chosen;
        for (const Row& row : m_rows)
            if (row.taken->candidate)
                chosen.push_back(*row.taken->candidate);
        return chosen;
    }

private:
    struct Edge {
        size_t column = 0;
        const Candidate* candidate = nullptr;

        double cost() const { return candidate ? -candidate->worth : 0; }
    };
    struct Row {
        std::vector<Edge> edges;
        const Edge* taken = nullptr;
    };
    struct Column {
        Row* owner = nullptr;
        double price = 0;
    };
    struct Path {
        double length = 0;
        Row* row = nullptr;
        const Edge* edge = nullptr;

        bool operator<(const Path& other) const { return length > other.length; }
    };

    void place(Row& newcomer)
    {
        std::priority_queue<Path> open;
        std::unordered_map<size_t, Path> reached;
        const auto reduced = [&](const Edge& edge) { return edge.cost() - m_columns[edge.column].price; };
        const auto goOnFrom = [&](Row& row, double length) {
            for (const Edge& edge : row.edges)
                if (!reached.contains(edge.column))
                    open.push({length + reduced(edge), &row, &edge});
        };
        goOnFrom(newcomer, 0);
        Path last;
        for (bool isFree = false; !isFree;) {
            last = open.top();
            open.pop();
            if (!reached.try_emplace(last.edge->column, last).second)
                continue;
            Row* owner = m_columns[last.edge->column].owner;
            isFree = owner == nullptr;
            if (owner)
                goOnFrom(*owner, last.length - reduced(*owner->taken));
        }
        for (const auto& [column, path] : reached)
            m_columns[column].price += path.length - last.length;
        for (const Edge* edge = last.edge; edge != nullptr;) {
            const Path& path = reached.at(edge->column);
            m_columns[edge->column].owner = path.row;
            edge = std::exchange(path.row->taken, path.edge);
        }
    }

    std::vector<Row> m_rows;
    std::vector<Column> m_columns;
};

} // namespace

std::vector<Candidate> bestPairs(std::span<const Candidate> candidates)
{
    return Matcher(candidates).pairs();
}

} // namespace goshawk
