//! Reading `data`.

use camwheel_runtime::{LogMessage, Logs};

use super::*;

const BYTES: &str = "[0x01, 0x82, 0x03, 0xF4, 0x05]";

#[test]
fn each_type_is_read_in_the_datas_byte_order_at_any_alignment() {
    let reads = "log(\"{} {} {} {} {} {} {} {} {}\", D.u8(at), D.i8(at), D.u16(at), D.i16(at), D.u24(at), D.i24(at), \
        D.u32(at), D.i32(at), bits(D.fixed(at)));";
    for (order, expected) in [
        ("", "130 -126 898 898 15991682 -785534 99877762 99877762 99877762"),
        ("big_endian", "130 -126 33283 -32253 8520692 -8256524 2181297157 -2113670139 -2113670139"),
    ] {
        let source = format!(
            "data D = {BYTES} at 0x8000_0000 {order}; start {{ let at = D.start + 1; {reads} }}"
        );
        assert_eq!(said(&source, 0), expected);
    }
}

#[test]
fn a_read_faults_unless_all_its_bytes_are_inside() {
    let source = |read: &str| {
        format!("data D = {BYTES} at 16; global x: i32; start {{ x = D.{read}; log(\"fine\"); }}")
    };
    for read in ["u8(16)", "u8(20)", "u16(19)", "i32(17)"] {
        assert_eq!(said(&source(read), 0), "fine");
    }
    for (read, address) in [
        ("u8(15)", 15),
        ("u16(15)", 15),
        ("u8(21)", 21),
        ("u16(20)", 20),
        ("i32(18)", 18),
        ("u8(-1)", u32::MAX),
    ] {
        assert_eq!(typed_fault(&source(read)), Fault::OutsideData { address }, "{read}");
    }
}

#[test]
fn supplied_data_is_read_where_it_lies_and_has_its_own_length() {
    let image = image(
        "data First at 8; data Held = [7]; data Second;
        start { log(\"{} {} {} {} {} {} {}\", First.u8(9), Held.u8(0), Second.u8(0), len(First), First.end, First.has(10), First.has(11)); }",
    );
    let supplied: [&[u8]; 2] = [&[1, 2, 3], &[4]];
    let (program, mut said) = (load(&image).with_data(&supplied), String::new());
    let mut words = vec![0; state_words(program.shape())];
    let mut logs = Logs::new(&program, |it: LogMessage<'_>| said = it.text().to_string());
    Engine::new(program, &mut words, ()).unwrap().start(&mut logs).unwrap();
    assert_eq!(said, "2 7 4 3 11 true false");
}

#[test]
fn a_file_or_a_range_of_it_is_included() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("rom.bin"), [1, 2, 3, 4, 5, 6, 7]).unwrap();
    let compiled = |text: &str| {
        compile(
            Source::new(folder.path().join("a.ctl").to_str().unwrap(), text),
            &FileResolver::new(),
        )
    };
    let image = compiled("data A = \"rom.bin\"; data B = \"rom.bin\"[2..7];").unwrap().image;
    let held = Vec::from_iter(load(&image).data().map(|data| data.bytes.unwrap()));
    assert_eq!(held, [&[1, 2, 3, 4, 5, 6, 7][..], &[3, 4, 5, 6, 7]]);

    std::fs::File::create(folder.path().join("huge.bin")).unwrap().set_len((32 << 20) + 1).unwrap();
    for (text, cause) in [
        ("data A = \"rom.bin\"[2..8];", "the range ends at 0x8, and the file at 0x7"),
        ("data A = \"none.bin\";", "cannot read `none.bin`"),
        ("data A = \".\";", "it is not a file"),
        ("data A = \"huge.bin\";", "at most 33554432"),
        ("data A = \"huge.bin\"[1..0x2000001]; data B = \"rom.bin\";", "bytes of data in an image"),
        ("data A = \"rom.bin\" at 0xFFFF_FFF9;", "does not end below"),
    ] {
        let refusal = compiled(text).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}
