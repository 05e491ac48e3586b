//! Text as it arrives from slides, web pages and Windows editors.

use std::fs;

use crate::support::{Finished, repository, tiaoma, tiaoma_with};

fn run(source: impl AsRef<[u8]>, flags: &[&str]) -> Finished {
    tiaoma_with(&[&["run", "-", "--input", "9 5", "--message-format", "json"], flags].concat(), source)
}

fn case(name: &str) -> String {
    fs::read_to_string(repository(&format!("tests/cases/pasted/{name}.pas"))).unwrap()
}

#[test]
fn each_case_runs_as_the_clean_text_does_or_is_refused_by_name() {
    let clean = tiaoma(&["fmt", "tests/cases/pasted/clean.pas"]).success();
    let files = fs::read_dir(repository("tests/cases/pasted")).unwrap().map(|entry| entry.unwrap().path());
    for path in files.filter(|path| path.extension().is_some_and(|extension| extension == "pas")) {
        let source = fs::read(&path).unwrap();
        let finished = run(&source, &[]);
        if let Ok(code) = fs::read_to_string(path.with_extension("code")) {
            assert_eq!((finished.status, finished.codes()), (1, vec![code.trim().to_owned()]), "{path:?}");
        } else {
            assert_eq!(finished.success(), "路径数：37\n", "{path:?}");
            assert_eq!(tiaoma_with(&["fmt", "-"], source).success(), clean, "{path:?}");
        }
    }
}

#[test]
fn other_ways_of_pasting_run_too() {
    let clean = case("clean");
    let numbered =
        |form: fn(usize, &str) -> String| (1..).zip(clean.lines()).map(|(number, line)| form(number, line)).collect();
    let sources: [String; 9] = [
        numbered(|number, line| format!("{number:3} | {line}\n")),
        numbered(|number, line| format!("{number}0 {line}\n")),
        numbered(|number, line| format!("{number}\n{line}\n")),
        numbered(|number, line| format!("{number:02} {line} ")),
        clean.replace('<', "&lt;").replace('>', "&gt;").replace("  ", "&nbsp; "),
        clean.replace("1..4", "1…4"),
        clean.replacen("继续\n", "继续 ", 1),
        format!("Here is my program.\nFor example, it counts paths:\n\n{clean}\nSample input\n9 5\n"),
        format!("参考程序（递归） {} 请同学们思考", case("one-line").trim()),
    ];
    for source in sources {
        assert_eq!(run(&source, &[]).stdout, "路径数：37\n", "{source}");
    }
}

#[test]
fn comments_of_a_flattened_line_may_look_like_code() {
    let cases = [
        ("procedure put(k: byte); begin write(k) end; begin put(1); // 调用 put end.", "1"),
        ("procedure put; begin write(1) end; begin // 调用 put end.", "1"),
        ("begin write(1); // check if it's done if true then // note: go on write(2); // end of if end.", "12"),
        ("begin write(1); //第一步write(2); //第2步begin write(3) end; end.", "123"),
        ("begin write(1); // write(2); // 不要了 write(3) end.", "13"),
        (
            "var i: byte; begin for i := 1 to 2 do case i of // 分支 1: write('a'); // 情况 1 2: write('b') // 情况 2 end end.",
            "ab",
        ),
        (
            "var 总数: byte; // 计数 begin 总数 := 1; // 累加 总数 总数 := 总数 + // 再加 2 * 总数; write(总数) end.",
            "3",
        ),
    ];
    for (source, printed) in cases {
        assert_eq!(run(source, &[]).stdout, printed, "{source}");
    }
}

#[test]
fn a_slip_in_flattened_code_is_never_taken_for_a_comment() {
    let cases = [
        ("var x, y: byte; begin // 开始 x := 1 y := 2; write(y) end.", "missing-semicolon"),
        ("var x: byte; begin // 开始 x = 1; write(2) end.", "equal-for-assign"),
        ("begin // 判断 if (1 > 2) begin write(1) end end.", "missing-token"),
        ("begin if 1 > 2 then // 如果 begin write(1); write(2); end.", "unmatched-begin"),
        ("begin // 输出 write(1) halt; end.", "call-in-comment"),
    ];
    for (source, code) in cases {
        assert_eq!(run(source, &[]).codes(), ["repaired", code], "{source}");
    }
}

#[test]
fn valid_text_and_what_it_quotes_are_left_alone() {
    let finished =
        run("begin\n  write('‘，’←'); // 注释 write(1); write(2); write(3);\n  { ； }\nend.\n例2 begin", &["--strict"]);
    assert_eq!((&*finished.stdout, &*finished.stderr), ("‘，’←", ""));
    assert_eq!(run("write(1); // 例如 write(2);\n// write(3); write(4); write(5);\nwrite(6)", &[]).stdout, "16");
}

#[test]
fn strict_makes_each_kind_of_repair_an_error_at_its_place() {
    let errors = run("begin\n  write（‘马’, 2 – 1）\nend.", &["--strict"]).diagnostics();
    let places: Vec<_> =
        errors.iter().map(|error| (error["code"].as_str(), error["line"].as_u64(), error["column"].as_u64())).collect();
    assert_eq!(places, [8, 9, 16].map(|column| (Some("needs-repair"), Some(2), Some(column))));
}

#[test]
fn errors_point_into_the_text_as_it_was_given() {
    let errors = run("例1\n1. begin\n2. 　write（1）； write（nothing）\n3. end.", &[]).diagnostics();
    let error = errors.iter().find(|diagnostic| diagnostic["severity"] == "error").unwrap();
    assert_eq!([&error["line"], &error["column"], &error["length"]], [3, 21, 7]);
}

#[test]
fn a_page_asks_which_listing_and_counts_repeats_once() {
    let page = "方法一\nbegin write(1) end;\n方法二\nbegin write(2) end;\n回顾方法一\nbegin write( 1 ) end;\n";
    for page in [page.to_owned(), page.replace('\n', " A1 B2 请看下面的写法，并与前面的比较，想一想 ")]
    {
        assert_eq!(run(&page, &[]).codes(), ["several-blocks"]);
        assert_eq!(run(&page, &["--block", "2"]).stdout, "2");
        assert_eq!(run(&page, &["--block", "3"]).codes(), ["no-such-block"]);
    }
}
