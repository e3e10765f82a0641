#include "tests/unit/support.hpp"
#include "tools/derive/derive.hpp"

TEST_CASE("a starter and its solution come from one source", "[derive]") {
    const std::string source =
        "a\n  // SOLUTION\n  b\n  // STARTER\n  // // TODO\n  // c\n  // END\nd\n";
    CHECK(derive::starter(source) == "a\n  // TODO\n  c\nd\n");
    CHECK(derive::solved(source) == "a\n  b\nd\n");
}

TEST_CASE("markers out of order are refused", "[derive]") {
    CHECK_THROWS(derive::starter("// SOLUTION\nsecret\n"));
    CHECK_THROWS(derive::starter("// STARTER\n// END\n"));
    CHECK_THROWS(derive::starter("// SOLUTION\n// STARTER\nnot a comment\n// END\n"));
}

TEST_CASE("an answer's edits ignore white space, and reach only their own file", "[derive]") {
    const std::string answers = "wrong one: why\n- f(a, b);\n+ g();\nin s.comp\n- x\n+ y\n\n"
                                "right two: why\n- x\n";
    CHECK(derive::answer("x f(a,\n   b);", answers, "one", "p.cpp") == "x g();");
    CHECK(derive::answer("x f(a, b);", answers, "one", "s.comp") == "y f(a, b);");
    CHECK(derive::answer("x f(a, b);", answers, "two", "p.cpp") == " f(a, b);");
}

TEST_CASE("an edit that no longer fits its solution is refused", "[derive]") {
    CHECK_THROWS(derive::answer("a", "wrong one: why\n- b\n", "one", "p.cpp"));
    CHECK_THROWS(derive::answer("b b", "wrong one: why\n- b\n", "one", "p.cpp"));
}

TEST_CASE("a marker that is nearly right is refused, with its line", "[derive]") {
    for (const char* marker :
         {"// Solution", "// SOLUTION BEGIN", "/* solution: */", "x; // SOLUTION"}) {
        CHECK_THROWS_WITH(derive::starter(std::string{"a\n"} + marker + "\nsecret\n"),
                          "line 2: the markers are // SOLUTION, then // STARTER if you like, then "
                          "// END, each exactly so and alone on its line");
    }
    CHECK(derive::starter("// The solution is short.\n") == "// The solution is short.\n");
}
