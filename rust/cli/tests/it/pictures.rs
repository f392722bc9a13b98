//! The flat pictures. The page is tested in a browser, from `viewer/`.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use crate::builds::{Scratch, example};
use crate::check::check;
use crate::run::corbel_on;

fn decoder(path: &Path) -> png::Reader<BufReader<File>> {
    png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap()
}

/// The columns of the pixels that have the deep red of an overload, and the picture's width.
fn overloaded_columns(scratch: &Scratch, build: &Path, options: &str) -> (Vec<usize>, usize) {
    let path = scratch.path("picture.png");
    check(build, &format!("--png {} {options}", path.display()));
    let mut reader = decoder(&path);
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    let reds = bytes.chunks(3).enumerate().filter(|(_, pixel)| pixel[0] > 110 && pixel[1] == 0);
    (reds.map(|(index, _)| index % width).collect(), width)
}

#[test]
fn an_overload_shows_red_in_the_picture_from_before() {
    let scratch = Scratch::new();
    let (in_legend, _) = overloaded_columns(&scratch, &scratch.overhang("stone", 5), "");
    assert!((100..=256).contains(&in_legend.len()), "{}", in_legend.len());
    let build = scratch.overhang("stone", 8);
    let (columns, width) = overloaded_columns(&scratch, &build, "");
    assert!(columns.iter().filter(|&&x| x < width / 2).count() > 1000);
    assert!(columns.iter().filter(|&&x| x >= width / 2).count() <= in_legend.len());
    assert_eq!(overloaded_columns(&scratch, &build, "--slice 3").0.len(), in_legend.len());
}

#[test]
fn an_animation_shows_a_tower_on_its_way_down() {
    let scratch = Scratch::new();
    let path = scratch.path("tower.png");
    check(example("tower.nbt"), &format!("--break 1,1,0:2,2,2 --no-suggestions --animation {}", path.display()));
    let mut reader = decoder(&path);
    let frame_count = reader.info().animation_control.unwrap().num_frames;
    let mut frame = vec![0; reader.output_buffer_size().unwrap()];
    let mut changes = || {
        reader.next_frame(&mut frame).unwrap();
        frame.iter().filter(|&&index| index != 0).count() > 500
    };
    assert!((0..frame_count).filter(|_| changes()).count() > 20);
}

#[test]
fn a_picture_never_replaces_the_input() {
    let scratch = Scratch::new();
    let build = scratch.overhang("stone", 3);
    let bytes = fs::read(&build).unwrap();
    for (path, cause) in [("./build.nbt", "it is the input"), ("no/such.png", "does not exist"), ("", "it is a folder")]
    {
        let run = corbel_on("check", &build, &format!("--html {}", scratch.path(path).display()));
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
    assert_eq!(fs::read(&build).unwrap(), bytes);
}
