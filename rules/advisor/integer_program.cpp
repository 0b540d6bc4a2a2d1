#include "rules/advisor/integer_program.h"

#include <CbcEventHandler.hpp>
#include <CbcHeuristicDiveCoefficient.hpp>
#include <CbcModel.hpp>
#include <CoinPackedMatrix.hpp>
#include <OsiClpSolverInterface.hpp>

#include <algorithm>
#include <mutex>

namespace rowsmith {
namespace {

// Steps and not seconds, so that a busy machine gives the same answer.
constexpr int mostNodes = 100;
constexpr double closeEnough = 0.001;
/// Beyond this a search takes many times as long and seldom finds anything, while rounding a few of so many costs
/// little.
constexpr size_t mostSearched = 2000;

class Stopper : public CbcEventHandler {
public:
    explicit Stopper(std::stop_token stop) : stop_(std::move(stop)) {}

    using CbcEventHandler::event;
    CbcAction event(CbcEvent) override { return stop_.stop_requested() ? CbcAction::stop : noAction; }
    CbcEventHandler* clone() const override { return new Stopper(*this); }

private:
    std::stop_token stop_;
};

} // namespace

int IntegerProgram::addVariable(double cost, bool whole) {
    const int index = static_cast<int>(costs_.size());
    costs_.push_back(cost);
    if (whole)
        whole_.push_back(index);
    return index;
}

void IntegerProgram::addConstraint(Terms terms, double lowest, double highest) {
    constraints_.push_back({std::move(terms), lowest, highest});
}

std::optional<std::vector<double>> IntegerProgram::solve(const Progress& progress) const {
    // COIN-OR keeps some state in globals.
    static std::mutex oneAtATime;
    const std::scoped_lock lock(oneAtATime);

    std::vector<int> rows;
    std::vector<int> columns;
    std::vector<double> factors;
    std::vector<double> lowest;
    std::vector<double> highest;
    for (const Constraint& constraint : constraints_) {
        for (const auto& [variable, factor] : constraint.terms) {
            rows.push_back(static_cast<int>(lowest.size()));
            columns.push_back(variable);
            factors.push_back(factor);
        }
        lowest.push_back(constraint.lowest);
        highest.push_back(constraint.highest);
    }
    CoinPackedMatrix matrix(true, rows.data(), columns.data(), factors.data(),
                            static_cast<CoinBigIndex>(factors.size()));
    matrix.setDimensions(static_cast<int>(lowest.size()), static_cast<int>(costs_.size()));
    const std::vector<double> ones(costs_.size(), 1.0);

    OsiClpSolverInterface solver;
    solver.messageHandler()->setLogLevel(0);
    solver.loadProblem(matrix, nullptr, ones.data(), costs_.data(), lowest.data(), highest.data());
    solver.setInteger(whole_.data(), static_cast<int>(whole_.size()));
    // Otherwise Clp takes over Ctrl-C while it solves.
    ClpSolve options;
    options.setSpecialOption(2, 1);
    solver.setSolveOptions(options);

    CbcModel model(solver);
    model.setLogLevel(0);
    model.setMaximumNodes(mostNodes);
    model.setAllowableFractionGap(closeEnough);
    model.setNumberStrong(0);
    model.setNumberBeforeTrust(0);
    CbcHeuristicDiveCoefficient dive(model);
    model.addHeuristic(&dive);
    const Stopper stopper(progress.stop);
    model.passInEventHandler(&stopper);
    model.initialSolve();
    if (!model.isInitialSolveProvenOptimal())
        return std::nullopt;
    std::vector<double> values(costs_.size());
    std::copy_n(model.solver()->getColSolution(), values.size(), values.begin());
    if (whole_.size() <= mostSearched)
        model.branchAndBound();
    if (const double* best = model.bestSolution())
        std::copy_n(best, values.size(), values.begin());
    return values;
}

} // namespace rowsmith
