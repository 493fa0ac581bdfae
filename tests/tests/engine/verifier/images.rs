//! Damaged and dishonest images.

use camwheel_tests::generated::BySiblingCalls;
use camwheel_vm::image::{Checksum, Entry, Image, Occasion, Shape, Symbol, SymbolClass, VERSION};
use camwheel_vm::instruction::{Instruction, Opcode, Operand};
use camwheel_vm::verifier::{Flaw, MAX_INSTRUCTIONS};
use camwheel_vm::{Budget, CodeIndex, LoadError, Program, ValueType};

use super::mutants::play;
use super::{SAMPLE, assembled, edited, verify, written};

const PREAMBLE_BYTES: usize = 16;

fn sample() -> Image<'static> {
    Image::parse(assembled(SAMPLE).leak()).unwrap()
}

fn verify_sections(image: Image<'_>) -> Result<(), LoadError> {
    verify(&written(&image))
}

fn with_mended_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = Checksum::of(&bytes[PREAMBLE_BYTES..]).0;
    bytes[12..PREAMBLE_BYTES].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn every_truncation_and_extension_is_refused() {
    let bytes = assembled(SAMPLE);
    assert_eq!(verify(&[]), Err(LoadError::NotAnImage));
    for found in 1..bytes.len() {
        let expected = if found < PREAMBLE_BYTES { PREAMBLE_BYTES } else { bytes.len() };
        assert_eq!(verify(&bytes[..found]), Err(LoadError::WrongLength { expected, found }));
    }
    let (expected, found) = (bytes.len(), bytes.len() + 1);
    assert_eq!(
        verify(&[&bytes[..], &[0]].concat()),
        Err(LoadError::WrongLength { expected, found })
    );
}

#[test]
fn every_change_of_one_byte_is_refused() {
    // Small, because each of its bytes takes all 255 other values.
    let bytes = assembled(".field x: u8\n.routine a\n.entry start\njump out\nout: end");
    for at in 0..bytes.len() {
        for change in 1..=u8::MAX {
            let error = verify(&edited(&bytes, |bytes| bytes[at] ^= change)).unwrap_err();
            let names_the_cause = match at {
                0..4 => error == LoadError::NotAnImage,
                4 if bytes[at] ^ change == 1 => error == LoadError::BadSections,
                4..8 => {
                    matches!(error, LoadError::UnknownVersion(found) if found != u32::from(VERSION))
                }
                8..12 => matches!(error, LoadError::WrongLength { .. }),
                _ => error == LoadError::WrongChecksum,
            };
            assert!(names_the_cause, "byte {at}: {error}");
        }
    }
}

#[test]
fn a_change_under_a_mended_checksum_is_refused_or_harmless() {
    let bytes = assembled(SAMPLE);
    let mut loaded = 0;
    for at in PREAMBLE_BYTES..bytes.len() {
        for change in [0x01, 0x02, 0x80, 0xFF] {
            let changed = with_mended_checksum(edited(&bytes, |bytes| bytes[at] ^= change));
            if let Ok(program) = Program::load(&changed, &Budget::UNLIMITED) {
                super::mutants::check(program);
                loaded += 1;
            }
        }
    }
    assert!((100..bytes.len() * 2).contains(&loaded), "{loaded}");
}

#[test]
fn an_image_runs_at_any_address() {
    let bytes = assembled(SAMPLE);
    let run = |bytes| play(Program::load(bytes, &Budget::UNLIMITED).unwrap(), &mut BySiblingCalls);
    let padded: Vec<_> = (0..8).map(|padding| [&vec![0; padding], &bytes[..]].concat()).collect();
    for (padding, padded) in padded.iter().enumerate() {
        assert_eq!(run(&padded[padding..]), run(&bytes));
    }
}

#[test]
fn sections_must_add_up() {
    let bytes = assembled(SAMPLE);
    let code_length = PREAMBLE_BYTES + 12;
    for (at, change) in [(code_length, 1), (code_length + 3, 0xFF), (bytes.len() - 4, 1)] {
        let changed = with_mended_checksum(edited(&bytes, |bytes| bytes[at] ^= change));
        assert_eq!(verify(&changed), Err(LoadError::BadSections));
    }
}

#[test]
fn each_size_of_the_shape_is_limited_on_both_sides() {
    let bytes = assembled("");
    let blank = Image::parse(&bytes).unwrap();
    let shape = |capacity, slot_words, registers, lists| {
        let mut shape = Shape::new(capacity, slot_words, 0);
        (shape.registers, shape.lists) = (registers, lists);
        shape
    };
    for (fits, does_not) in [
        (shape(1, 3, 9, 0), shape(0, 3, 9, 0)),
        (shape(u16::MAX, 3, 9, 0), shape(1, 2, 9, 0)),
        (shape(1, 256, 9, 0), shape(1, 257, 9, 0)),
        (shape(1, 3, 9, 0), shape(1, 3, 8, 0)),
        (shape(1, 3, 191, 0), shape(1, 3, 192, 0)),
        (shape(1, 3, 9, 182), shape(1, 3, 9, 183)),
    ] {
        assert_eq!(verify_sections(Image { shape: fits, ..blank }), Ok(()));
        assert_eq!(verify_sections(Image { shape: does_not, ..blank }), Err(LoadError::BadShape));
    }
    let initial =
        |words| verify_sections(Image { initial_globals: &vec![[1; 4]; words], ..sample() });
    assert_eq!([initial(3), initial(4)], [Ok(()), Err(LoadError::BadShape)]);
}

#[test]
fn code_is_limited_on_both_sides() {
    let bytes = assembled(".routine a\nend");
    let ends = |count| {
        let code = &vec![Instruction::new(Opcode::End).0; count];
        verify_sections(Image { code, ..Image::parse(&bytes).unwrap() })
    };
    assert_eq!(
        [ends(MAX_INSTRUCTIONS), ends(MAX_INSTRUCTIONS + 1)],
        [Ok(()), Err(LoadError::BadShape)]
    );
}

#[test]
fn routines_and_labels_must_cover_the_code_in_order() {
    let bytes = assembled(".routine a\nend\n.routine b\nend");
    let image = Image::parse(&bytes).unwrap();
    let [first, second] = [image.routines[0], image.routines[1]];
    let with_byte = |at: usize, byte| {
        let mut record = second;
        record[at] = byte;
        vec![first, record]
    };
    let (link, is_function) = (2, 3);
    for routines in [
        vec![],
        vec![second],
        vec![second, first],
        vec![first, second, second],
        with_byte(0, 2),
        with_byte(link, 127),
        with_byte(link, 192),
        with_byte(is_function, 2),
    ] {
        assert_eq!(
            verify_sections(Image { routines: &routines, ..image }),
            Err(LoadError::BadRoutines)
        );
    }
    assert_eq!(verify_sections(Image { routines: &with_byte(link, 128), ..image }), Ok(()));
    let labels = &edited(sample().labels, |labels| labels.insert(0, labels[0]));
    assert_eq!(verify_sections(Image { labels, ..sample() }), Err(LoadError::BadRoutines));
}

#[test]
fn no_claim_can_be_misstated_or_left_out() {
    let image = sample();
    let is_misstated =
        |image| matches!(verify_sections(image), Err(LoadError::BadCode(_, Flaw::WrongClaim)));
    let (scope, instructions, intrinsic_calls) = (2, 4, 8);
    for index in 0..image.labels.len() {
        for byte in [scope, instructions, intrinsic_calls] {
            let labels = edited(image.labels, |labels| labels[index][byte] ^= 1);
            assert!(is_misstated(Image { labels: labels.leak(), ..image }), "{index} {byte}");
        }
        let labels = &edited(image.labels, |labels| _ = labels.remove(index));
        let refusal = verify_sections(Image { labels, ..image });
        assert!(matches!(refusal, Err(LoadError::BadCode(_, Flaw::BadJump))));
    }
    for index in 0..image.routines.len() {
        for byte in [instructions, intrinsic_calls] {
            let routines = edited(image.routines, |routines| routines[index][byte] ^= 1);
            assert!(is_misstated(Image { routines: routines.leak(), ..image }), "{index} {byte}");
        }
    }
}

#[test]
fn entries_must_be_in_order_and_lead_to_routines() {
    let image = sample();
    let start = image.entries().next().unwrap();
    let verify_entries = |entries: &[_]| verify_sections(Image { entries, ..image });
    let invariant = Entry { occasion: Occasion::Invariant, ..start };
    assert_eq!(verify_entries(&[start.encode(), invariant.encode()]), Ok(()));
    for entries in [
        vec![start, start],
        vec![invariant, start],
        vec![Entry { start: CodeIndex(0), ..start }],
        vec![Entry { start: CodeIndex(start.start.0 + 1), ..start }],
        vec![Entry { key: 1, ..start }],
        vec![Entry { key: 1, ..invariant }],
    ] {
        let entries: Vec<_> = entries.into_iter().map(Entry::encode).collect();
        assert_eq!(verify_entries(&entries), Err(LoadError::BadEntry), "{entries:?}");
    }
    assert_eq!(verify_entries(&[[9, 0, 0, 5, 0]]), Err(LoadError::BadEntry));
}

#[test]
fn symbols_must_be_whole_in_order_and_inside_the_state() {
    let bytes = assembled(".slot_words 5\n.global_words 2");
    let verify_bytes =
        |symbols: &[u8]| verify_sections(Image { symbols, ..Image::parse(&bytes).unwrap() });
    let encode = |symbols: &[Symbol<'_>]| -> Vec<u8> {
        let encode =
            |symbol: &Symbol<'_>| [&symbol.encode_header().unwrap()[..], symbol.name].concat();
        symbols.iter().flat_map(encode).collect()
    };
    let variable =
        |class, index, words| Symbol::variable(class, index, "v", "", ValueType::I32, words);
    let field = |index, words| variable(SymbolClass::Field, index, words);
    let input = |index, words| variable(SymbolClass::Input, index, words);
    let event = |index| Symbol::item(SymbolClass::Event, index, "e", "");
    let good = encode(&[field(3, 1), field(4, 1), input(0, 2), event(0), event(1)]);
    assert_eq!(verify_bytes(&good), Ok(()));
    assert_eq!(verify_bytes(&good[..good.len() - 1]), Err(LoadError::BadSymbol));
    for symbols in [
        vec![field(2, 1)],
        vec![field(4, 2)],
        vec![field(3, 0)],
        vec![field(3, 2), field(4, 1)],
        vec![input(1, 2)],
        vec![input(0, 1), field(3, 1)],
        vec![event(1)],
        vec![variable(SymbolClass::Event, 0, 1)],
    ] {
        assert_eq!(verify_bytes(&encode(&symbols)), Err(LoadError::BadSymbol), "{symbols:?}");
    }
}

/// Assembly text cannot say these.
#[test]
fn unknown_opcodes_stray_bits_and_backward_jumps_are_refused() {
    let bytes = assembled(".routine a\njump out\nout: end");
    let image = Image::parse(&bytes).unwrap();
    let jump = Instruction(image.code[0]);
    for (first, flaw) in [
        ([0xFF, 0, 0, 0, 0, 0, 0, 0], Flaw::UnknownOpcode),
        ([Opcode::End as u8, 0, 0, 0, 0, 0, 0, 1], Flaw::StrayBits),
        ([Opcode::End as u8, 1, 0, 0, 0, 0, 0, 0], Flaw::StrayBits),
        ([Opcode::Frame as u8, 8, 0, 0, 0, 0, 0, 0], Flaw::StrayBits),
        (jump.with(Operand::Target, 0).unwrap().0, Flaw::BadJump),
        (jump.with(Operand::Target, 2).unwrap().0, Flaw::BadJump),
        (jump.with(Operand::Target, 0xFFFF).unwrap().0, Flaw::BadJump),
    ] {
        let refusal = verify_sections(Image { code: &[first, image.code[1]], ..image });
        assert_eq!(refusal, Err(LoadError::BadCode(CodeIndex(0), flaw)));
    }
}
