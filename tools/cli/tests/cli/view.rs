//! `camwheel view`, as far as it can be tested with no browser.

use std::fs;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub fn recording(sandbox: &Sandbox, name: &str) -> Value {
    let page = fs::read_to_string(sandbox.path(name)).unwrap();
    let packed = page.split("octet-stream\">").nth(1).unwrap().split('<').next().unwrap();
    serde_json::from_slice(
        &miniz_oxide::inflate::decompress_to_vec_zlib(&BASE64_STANDARD.decode(packed).unwrap())
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn a_release_its_swap_the_skipped_turn_and_the_reuse_are_recorded() {
    let source = "schedule swap_last;
        start { let _ = spawn(A); let _ = spawn(B); let _ = spawn(7); }
        controller A = 1 { state S { release(self); } }
        controller B = 2 { state S { if frame == 2 { let _ = spawn(9); } } }";
    let sandbox = Sandbox::new();
    sandbox.write("a.ctl", source).run("view a.ctl --frames 2 -o a.html").succeeds();
    let frames = &recording(&sandbox, "a.html")["frames"];
    assert_eq!(
        [&frames[1][1], &frames[2][1]],
        [&json!([[1, 0, 1, 2], [2, 2, 7]]), &json!([[0, 0, 9]])]
    );
}

#[test]
fn users_text_is_never_markup_and_no_input_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.ctl", "start { stop \"</script><b>RECORDING\"; }")
        .run("view a.ctl -o a.html")
        .succeeds();
    assert!(!fs::read_to_string(sandbox.path("a.html")).unwrap().contains("<b>"));
    assert_eq!(recording(&sandbox, "a.html")["outcome"], "</script><b>RECORDING");
    sandbox.run("view a.ctl -o a.ctl").fails(2, "overwrite an input");
}
