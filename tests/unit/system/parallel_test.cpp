#include "system/parallel.h"

#include <numeric>
#include <stdexcept>
#include <string>
#include <thread>

#include "support/catch.h"
#include "vbproc/threads.h"

namespace vbproc {
namespace {

void with_each_thread_count(const std::function<void()>& work) {
    for (const std::size_t threads : {1, 2, 5}) with_threads(threads, work);
}

void fail_from_40_on(std::size_t index) {
    if (index >= 40) throw std::runtime_error{std::to_string(index)};
}

}  // namespace

TEST_CASE("ranges cover every item once, also when they nest", "[parallel]") {
    with_each_thread_count([] {
        std::vector<int> visits(1003);
        parallel_ranges(visits.size(), 100, [&](std::size_t first, std::size_t count) {
            parallel_for(count, [&](std::size_t index) { ++visits.at(first + index); });
        });
        CHECK(visits == std::vector<int>(1003, 1));
    });
}

TEST_CASE("results are consumed in order, each from its own slot", "[parallel]") {
    std::vector<std::size_t> expected(500);
    std::ranges::iota(expected, 0);
    with_each_thread_count([&] {
        std::vector<std::size_t> consumed;
        parallel_in_order<std::size_t>(
            expected.size(), [](std::size_t index, std::size_t& slot) { slot = index; },
            [&](std::size_t, const std::size_t& slot) { consumed.push_back(slot); });
        CHECK(consumed == expected);
    });
}

TEST_CASE("the error of the lowest-numbered task comes out", "[parallel]") {
    with_each_thread_count([] {
        CHECK_THROWS_WITH(parallel_for(1000, fail_from_40_on), "40");
        std::size_t consumed = 0;
        const auto run = [&] {
            parallel_in_order<int>(
                1000, [](std::size_t index, int&) { fail_from_40_on(index); }, [&](std::size_t, int&) { ++consumed; });
        };
        CHECK_THROWS_WITH(run(), "40");
        CHECK(consumed == 40);
    });
}

TEST_CASE("one task runs on the calling thread, and none runs nothing", "[parallel]") {
    with_threads(3, [] {
        CHECK(thread_count() == 3);
        std::vector<std::thread::id> ran;
        const auto note = [&](std::size_t) { ran.push_back(std::this_thread::get_id()); };
        parallel_for(0, note);
        parallel_for(1, note);
        CHECK(ran == std::vector{std::this_thread::get_id()});
    });
}

}  // namespace vbproc
