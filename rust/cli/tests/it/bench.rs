//! `corbel bench`.

use crate::run::corbel;

#[test]
fn every_case_does_its_work_and_leaves_the_same_state_on_any_number_of_threads() {
    let [one, two] = ["1", "2"].map(|threads| corbel(["bench", "--json", "--runs", "1", "--threads", threads]).json());
    assert_eq!((&one["threads"], &two["threads"]), (&1.into(), &2.into()));
    assert_eq!(one["hash"], two["hash"]);
    let cases = one["cases"].as_array().unwrap();
    assert_eq!(cases.len(), 6);
    for case in cases {
        let name = case["name"].as_str().unwrap();
        let must_fall = name.ends_with("collapse") || name == "cave-in";
        assert_eq!(case["fallen"].as_u64().unwrap() > 0, must_fall, "{case}");
        assert!(case["medianMs"].as_f64().unwrap() > 0.0 && case["blocks"].as_u64().unwrap() >= 200, "{case}");
    }
}
