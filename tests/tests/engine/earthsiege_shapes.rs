//! Earthsiege's rest poses, from DTS files.

use camwheel_games::earthsiege::formats::{self, Sequence, Shape, ShapePart};
use camwheel_runtime::earthsiege::{Part, PartId, PoseError, RestPose, files, math::Angle};

/// Part 7 at yaw 16384 and [10, 20, 900], written out without our writer.
const SMALLEST: &[u8] = include_bytes!("../../../fuzz/seeds/earthsiege_files/dts");

fn posed(bytes: &[u8], sequences: [i16; 3], part: i16) -> Result<Part, PoseError> {
    let mut profile = files::Profile::parse(&[0; files::Profile::SIZE]).unwrap();
    profile.rest_sequences = sequences;
    RestPose::new(files::Shape::parse(bytes).unwrap(), &profile)?.part(PartId(part))
}

fn origin(shape: &Shape, sequences: [i16; 3], part: i16) -> Result<[i32; 3], PoseError> {
    posed(&formats::shape(shape).unwrap(), sequences, part).map(|part| part.frame.origin)
}

fn refusal(shape: &Shape) -> Option<String> {
    files::Shape::parse(&formats::shape(shape).unwrap()).err().map(|error| error.to_string())
}

fn part(id: i16, node: i16, children: Vec<ShapePart>) -> ShapePart {
    ShapePart { id, node, children }
}

/// Part 1 on node 1, whose pose number is its x.
fn simple() -> Shape {
    Shape {
        parts: vec![part(1, 1, vec![])],
        poses: (0..5).map(|x| [0, 0, 0, x, 0, 0]).collect(),
        defaults: vec![0, 1],
        links: vec![[-1, 0], [0, 1]],
        ..Shape::default()
    }
}

#[test]
fn the_smallest_file_places_a_point() {
    let frame = posed(SMALLEST, [-1; 3], 7).unwrap().frame;
    assert_eq!((frame.heading(), frame.origin), (Angle(16384), [10, 20, 900]));
    assert_eq!(frame.place([0, 100, 0]), [-90, 20, 900]);
    assert_eq!(posed(SMALLEST, [-1; 3], 8), Err(PoseError::NoSuchPart(PartId(8))));
    assert_eq!(posed(SMALLEST, [-1; 3], 0), Err(PoseError::PartWithoutNode(PartId(0))));
    assert_eq!(posed(SMALLEST, [0, -1, -1], 7), Err(PoseError::NoSuchSequence(0)));
}

#[test]
fn the_samsons_part_10_follows_its_nodes() {
    for (yaw, wanted, muzzle) in
        [(0_u16, [0, 0, 1860], [630, 630, 1940]), (58256, [-39, 14, 1860], [849, 92, 1940])]
    {
        let mut defaults = vec![0; 12];
        (defaults[4], defaults[11]) = (1, 2);
        let shape = Shape {
            parts: vec![part(3, 4, vec![part(10, 11, vec![])])],
            poses: vec![[0; 6], [0, 0, yaw.cast_signed(), 0, 60, 1330], [0, 0, 0, 0, -60, 530]],
            defaults,
            links: vec![[-1, 1], [1, 4], [4, 11]],
            ..Shape::default()
        };
        let frame = posed(&formats::shape(&shape).unwrap(), [-1; 3], 10).unwrap().frame;
        assert_eq!((frame.origin, frame.place([630, 630, 80])), (wanted, muzzle));
    }
}

#[test]
fn the_lowest_priority_wins_a_node_and_standing_counts_as_zero() {
    for (priorities, sequences, pose) in [
        ([9, 1, 1], [0, 1, 2], 2),
        ([9, 0, 0], [0, 1, 2], 2),
        ([-9, -1, -1], [0, 1, 2], 3),
        ([0, -1, -2], [0, 1, 2], 4),
        ([0, -1, -2], [0, -1, -1], 2),
        ([0, 5, 6], [-1, 1, 2], 3),
    ] {
        // Node 0 is listed too, and would move its child if it were not spared.
        let sequence = |(priority, pose)| Sequence {
            priority,
            nodes: vec![0, 1],
            frames: vec![vec![4, pose], vec![0, 0]],
        };
        let shape = Shape {
            sequences: priorities.into_iter().zip(2..).map(sequence).collect(),
            ..simple()
        };
        assert_eq!(origin(&shape, sequences, 1), Ok([pose, 0, 0]), "{priorities:?}");
    }
}

#[test]
fn node_0_moves_its_children_and_is_then_the_identity() {
    let parts = vec![part(5, 0, vec![part(1, 1, vec![]), part(5, 1, vec![])]), part(1, 0, vec![])];
    let shape = Shape { parts, defaults: vec![3, 1], ..simple() };
    assert_eq!([1, 5].map(|id| origin(&shape, [-1; 3], id)), [Ok([4, 0, 0]), Ok([0; 3])]);
}

#[test]
fn padding_empty_parts_and_later_models_are_passed_over() {
    let odd_part = [0x0e, 0, 0x14, 0, 1, 0, 0, 0, 0xaa, 0xbb];
    let mut bytes = [&SMALLEST[..22], &odd_part, &SMALLEST[22..], b"coarser"].concat();
    (bytes[4], bytes[20]) = (bytes[4] + 10, 2);
    assert_eq!(posed(&bytes, [-1; 3], 7), posed(SMALLEST, [-1; 3], 7));
}

#[test]
fn nesting_and_nodes_are_limited() {
    let nested = |depth| Shape {
        parts: (0..depth).fold(vec![], |inner, _| vec![part(1, 1, inner)]),
        ..simple()
    };
    assert_eq!(refusal(&nested(32)), None);
    assert!(refusal(&nested(33)).unwrap().contains("nested more than 32"));
    assert_eq!(refusal(&Shape { defaults: vec![0; 256], ..simple() }), None);
    assert!(refusal(&Shape { defaults: vec![0; 257], ..simple() }).unwrap().contains("256 nodes"));
}

#[test]
fn a_damaged_shape_is_refused_with_its_record() {
    let sequence = Sequence { priority: 0, nodes: vec![1], frames: vec![vec![5]] };
    for (shape, record) in [
        (Shape { defaults: vec![0, 5], ..simple() }, "node 1"),
        (Shape { links: vec![[2, 1]], ..simple() }, "link 0"),
        (Shape { sequences: vec![sequence], ..simple() }, "sequence 0"),
    ] {
        assert!(refusal(&shape).unwrap().starts_with(record), "{record}");
    }
    for place in 0..SMALLEST.len() {
        assert!(files::Shape::parse(&SMALLEST[..place]).is_err());
        let mut bytes = SMALLEST.to_vec();
        bytes[place] = 0xff;
        if let Err(error) = files::Shape::parse(&bytes) {
            assert!(error.offset <= bytes.len(), "{error}");
        }
    }
}
