//! The catalogue against the tables in `tests/values`, whose lines read `module.function ARGUMENT… = RESULT`.

use corbel_laws::catalogue::{self, Kind, Law, Value};

const WORKED: &str = include_str!("../values/worked.txt");
const GUARDS: &str = include_str!("../values/guards.txt");
const PUBLISHED: &str = include_str!("../values/published.txt");

struct Case {
    line: &'static str,
    law: &'static Law,
    arguments: Vec<f64>,
    expected: Value,
}

fn cases(table: &'static str) -> Vec<Case> {
    let read = |line: &'static str| {
        let (call, result) = line.split_once(" = ").expect(line);
        let mut words = call.split(' ');
        let law = catalogue::find(words.next().unwrap()).unwrap();
        let expected = result.parse().map_or_else(|_| Value::Float(result.parse().expect(line)), Value::Bool);
        Case { line, law, arguments: words.map(|word| word.parse().expect(line)).collect(), expected }
    };
    table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(read).collect()
}

/// The tolerance is a share of the expected value alone, since many are far below any fixed allowance.
fn agrees(found: Value, expected: Value, tolerance: f64) -> bool {
    match (found, expected) {
        (Value::Float(found), Value::Float(expected)) if expected.is_finite() => {
            (found - expected).abs() <= tolerance * expected.abs()
        }
        _ => found.to_string() == expected.to_string(),
    }
}

#[track_caller]
fn assert_table(table: &'static str, tolerance: f64) {
    let fault = |case: &Case| {
        let found = case.law.call(&case.arguments).unwrap();
        (!agrees(found, case.expected, tolerance)).then(|| format!("{}, but it gave {found}", case.line))
    };
    let faults: Vec<_> = cases(table).iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn laws_give_the_independently_worked_values() {
    assert_table(WORKED, 2e-10);
}

#[test]
fn laws_give_the_published_values() {
    assert_table(PUBLISHED, 5e-5);
}

#[test]
fn guards_give_what_they_state() {
    assert_table(GUARDS, 1e-10);
}

#[test]
fn every_law_has_a_worked_value() {
    let worked = cases(WORKED);
    for law in catalogue::all() {
        assert!(worked.iter().any(|case| std::ptr::eq(case.law, law)), "add {} to work_out.py", law.path());
    }
}

#[test]
fn every_stated_guard_has_a_case() {
    let guards = cases(GUARDS);
    for law in catalogue::all().filter(|law| [" if ", "max(", "held within"].iter().any(|sign| states(law, sign))) {
        assert!(guards.iter().any(|case| std::ptr::eq(case.law, law)), "add {} to guards.txt", law.path());
    }
}

/// In the formula or after it, rather than in the words that name the result.
fn states(law: &Law, sign: &str) -> bool {
    law.doc.split_once(": ").map_or(law.doc, |(_, formula)| formula).contains(sign)
}

#[test]
fn every_test_is_seen_both_to_pass_and_to_fail() {
    let all: Vec<_> = [WORKED, GUARDS].into_iter().flat_map(cases).collect();
    for law in catalogue::all().filter(|law| law.result_kind == Kind::Bool) {
        for outcome in [true, false].map(Value::Bool) {
            assert!(all.iter().any(|case| std::ptr::eq(case.law, law) && case.expected == outcome), "{law} {outcome}");
        }
    }
}
