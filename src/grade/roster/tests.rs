//! Classes as they are handed in.

use std::io::{Cursor, Write};

use super::*;

/// Each file holds its own path, so that no two are alike.
fn folder(name: &str, paths: &[&str]) -> Upload {
    let entries = paths.iter().map(|path| Entry::in_memory((*path).to_owned(), path.as_bytes().to_vec()));
    Upload::Folder { name: name.to_owned(), entries: entries.collect() }
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn file(name: &str, bytes: Vec<u8>) -> Upload {
    Upload::File(Entry::in_memory(name.to_owned(), bytes))
}

/// `student=file`, or `student!why`.
fn rows(uploads: Vec<Upload>, wanted: Option<&str>) -> Vec<String> {
    let row = |submission: Submission| match submission.source {
        Ok(_) => format!("{}={}", submission.student, submission.file),
        Err(absence) => format!("{}!{}", submission.student, format!("{absence:?}").split(' ').next().unwrap()),
    };
    roster(uploads, wanted, &["horse".to_owned()]).unwrap().submissions.into_iter().map(row).collect()
}

#[test]
fn every_usual_layout_names_its_student() {
    let paths = ["甲.pas", "乙/HORSE.PAS", "source/丙/horse/horse.pp", "丁.pas.txt", "007/horse.pas", "10.txt"];
    let wanted = [
        "007=007/horse.pas",
        "10=10.txt",
        "丁=丁.pas.txt",
        "丙=source/丙/horse/horse.pp",
        "乙=乙/HORSE.PAS",
        "甲=甲.pas",
    ];
    assert_eq!(rows(vec![folder("class", &paths)], None), wanted);
}

#[test]
fn a_notice_beside_the_class_is_no_student() {
    let paths = ["作业要求.docx", "作业/甲/horse.pas", "作业/乙/horse.pas", "作业/提交说明.txt"];
    assert_eq!(rows(vec![folder("class", &paths)], None), ["乙=作业/乙/horse.pas", "甲=作业/甲/horse.pas"]);
}

#[test]
fn a_class_beside_other_things_is_still_a_class() {
    let paths = ["作业.docx", "迟交.pas", "c/1/a.pas", "c/2/a.pas", "c/3/a.pas", "c/4/a.pas"];
    let wanted = ["1=c/1/a.pas", "2=c/2/a.pas", "3=c/3/a.pas", "4=c/4/a.pas", "作业!NoSource", "迟交=迟交.pas"];
    assert_eq!(rows(vec![folder("all", &paths)], None), wanted);

    let loose: Vec<_> = (1..=11).map(|number| format!("c/{number}.pas")).chain(["late.pas".to_owned()]).collect();
    let loose: Vec<_> = loose.iter().map(String::as_str).collect();
    assert_eq!(rows(vec![folder("all", &loose)], None).len(), 12);
    assert_eq!(rows(vec![folder("all", &loose)], Some("7")), ["c=c/7.pas", "late=late.pas"]);

    let two = ["a/1/h.pas", "a/2/h.pas", "a/3/h.pas", "b/1/h.pas", "b/2/h.pas", "b/3/h.pas"];
    assert_eq!(rows(vec![folder("all", &two)], None)[2..4], ["a/3=a/3/h.pas", "b/1=b/1/h.pas"]);
}

#[test]
fn a_students_attempts_are_no_class() {
    let paths = ["1/new/h.pas", "1/old/h.pas", "1/older/h.pas", "2/h.pas", "3/h.pas"];
    assert_eq!(rows(vec![folder("c", &paths)], None), ["1!Unclear", "2=2/h.pas", "3=3/h.pas"]);
}

#[test]
fn loose_files_that_may_be_work_are_named() {
    let paths = ["1.pas", "1.exe", "2.JPG", "3.exe", "4", "README.md", "grades.xlsx", "作业要求.pdf", "5/a.png"];
    assert_eq!(roster(vec![folder("c", &paths)], None, &[]).unwrap().doubts.passed_over, ["2.JPG", "3.exe", "4"]);
}

#[test]
fn litter_is_skipped() {
    let paths = [
        "__MACOSX/甲/._horse.pas",
        "._乙.pas",
        ".DS_Store",
        "README.txt",
        "grades.xlsx",
        "乙.pas",
        "乙.exe",
        "乙.pas~",
        "乙 - 副本.pas",
        "甲/horse.pas",
        "甲/horse.bak",
        "甲/backup/horse.pas",
        "甲/horse.txt",
        "甲/horse.exe",
    ];
    assert_eq!(rows(vec![folder("class", &paths)], None), ["乙=乙.pas", "甲=甲/horse.pas"]);
}

#[test]
fn wrapping_folders_are_no_students() {
    assert_eq!(rows(vec![folder("c", &["3班/", "3班/1.pas", "3班/2/a.pas"])], None), ["1=3班/1.pas", "2=3班/2/a.pas"]);
    assert_eq!(rows(vec![folder("c", &["data/horse/1.in", "source/1/horse.pas"])], None), ["1=source/1/horse.pas"]);
    assert_eq!(rows(vec![folder("c", &["1/horse.pas"])], None), ["1=1/horse.pas"]);
    assert_eq!(rows(vec![folder("1", &["horse.pas", "sum.pas"])], Some("sum")), ["1=1/sum.pas"]);
    assert_eq!(rows(vec![folder("c", &["sum.pas", "1/sum.pas"])], Some("sum")), ["1=1/sum.pas", "sum=sum.pas"]);
    assert_eq!(rows(vec![folder("c", &["1/horse.pas", "2/"])], None), ["1=1/horse.pas", "2!NoSource"]);
}

#[test]
fn the_commonest_name_is_the_exercise_unless_one_is_given() {
    let paths = [
        "1/knight.pas",
        "1/sum.pas",
        "2/Knight.pas",
        "2/sum.pas",
        "3/knight/main.pas",
        "4/sum.pas",
        "5/mine.pas",
        "6/knight.pp",
        "7/knight.pas",
    ];
    let guessed = [
        "1=1/knight.pas",
        "2=2/Knight.pas",
        "3=3/knight/main.pas",
        "4!NotFound",
        "5=5/mine.pas",
        "6=6/knight.pp",
        "7=7/knight.pas",
    ];
    assert_eq!(rows(vec![folder("c", &paths)], None), guessed);
    let guess = roster(vec![folder("c", &paths)], None, &[]).unwrap().doubts.guess;
    assert_eq!(guess, Some(Guess { name: "knight".to_owned(), rivals: Vec::new() }));
    assert_eq!(
        rows(vec![folder("c", &paths[..7])], Some("SUM.pas")),
        ["1=1/sum.pas", "2=2/sum.pas", "3!NotFound", "4=4/sum.pas", "5!NotFound"]
    );
}

#[test]
fn nobody_is_left_out() {
    let paths = ["1/", "2/horse.exe", "3.cpp", "4/a.pas", "4/b.pas", "5.zip", "6/horse.pas"];
    let wanted = ["1!NoSource", "2!NoSource", "3!NoSource", "4!Unclear", "5!Unreadable", "6=6/horse.pas"];
    assert_eq!(rows(vec![folder("c", &paths)], None), wanted);
}

#[test]
fn several_arguments_are_students_or_classes() {
    let named = ["c/1/horse.pas", "c/2/horse.pas", "answer.md"].map(|name| file(name, Vec::new()));
    assert_eq!(rows(named.into(), None), ["1=c/1/horse.pas", "2=c/2/horse.pas", "answer.md=answer.md"]);
    let students = ["c/1", "c/2"].map(|name| folder(name, &["horse.pas", "sum.pas"]));
    assert_eq!(rows(students.into(), None), ["1=1/horse.pas", "2=2/horse.pas"]);
    let classes = vec![folder("a", &["1.pas", "2.pas"]), folder("b", &["3.pas", "4.pas"])];
    assert_eq!(rows(classes, None), ["1=1.pas", "2=2.pas", "3=3.pas", "4=4.pas"]);
}

#[test]
fn zips_may_have_gbk_names_and_hold_zips() {
    let inner = zip(&[("work\\horse.pas", b"begin end.")]);
    let mut outer = zip(&[("NAME.pas", b"begin end."), ("2.zip", &inner)]);
    while let Some(at) = outer.windows(4).position(|bytes| bytes == b"NAME") {
        outer[at..at + 4].copy_from_slice(&encoding_rs::GBK.encode("张三").0);
    }
    assert_eq!(rows(vec![file("class.zip", outer)], None), ["2=2/work/horse.pas", "张三=张三.pas"]);
}

#[test]
fn a_huge_file_is_unpacked_only_as_far_as_the_source_limit() {
    let class = zip(&[("1.pas", &vec![b' '; 3 * SOURCE_LIMIT]), ("2.pas", b"begin end.")]);
    let submissions = roster(vec![file("class.zip", class)], None, &[]).unwrap().submissions;
    let sizes: Vec<_> = submissions.iter().map(|submission| submission.source.as_ref().unwrap().bytes.len()).collect();
    assert_eq!(sizes, [SOURCE_LIMIT + 1, 10]);
}

#[test]
fn a_class_with_nobody_in_it_is_an_error() {
    assert_eq!(roster(vec![folder("c", &["notes.pdf"])], None, &[]).unwrap_err(), RosterError::Empty);
    let broken = roster(vec![file("class.zip", b"Rar!".to_vec())], None, &[]).unwrap_err();
    assert!(matches!(broken, RosterError::Unreadable { cause: Unreadable::BadZip(_), .. }));
}
