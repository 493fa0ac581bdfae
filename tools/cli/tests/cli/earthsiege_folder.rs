//! A fight from a folder that is laid out as Earthsiege's is, with the original's weapons and its counts of records.

use std::fs;

use camwheel_games::earthsiege::{
    Designs,
    formats::{
        self, CollisionGroup, Mount, Profile, Section, Sequence, Shape, ShapePart, SphereList,
    },
};
use serde_json::json;

use crate::sandbox::Sandbox;

type Files = Vec<(String, Vec<u8>)>;

/// 28 sections, 21 internals and 8 mounts. All is on parts, which only the standing sequence raises off the ground.
fn chassis(file: &str, shown: &str) -> Files {
    let behind =
        [vec![4, 9], vec![7], vec![], vec![], vec![2], vec![3], vec![5, 6], vec![0], vec![1]];
    let section = |internals: &Vec<i16>| Section {
        armour: 4000,
        flags: 1,
        internals: internals.iter().map(|&internal| [20, internal]).collect(),
        ..Section::default()
    };
    let mut sections = Vec::from_iter(behind.iter().map(section));
    sections.resize(28, Section::default());
    let list = |section, x, z| SphereList { section, spheres: vec![[x, 0, z, 350]] };
    let body =
        [list(0, 0, 0), list(1, 0, 300), list(4, -400, 0), list(5, 400, 0), list(6, 0, -400)];
    let weapons = (19..27).map(|section| SphereList { section, spheres: vec![] });
    let collision = [
        CollisionGroup { part: 10, lists: body.into_iter().chain(weapons).collect() },
        CollisionGroup { part: 3, lists: vec![list(7, -300, -600), list(8, 300, -600)] },
    ];
    let mount = |slot: i8| Mount {
        part: 10,
        orientation: 3,
        position: [150 * i16::from(slot) - 580, 0, 80],
        slot,
        ..Mount::default()
    };
    let profile = Profile {
        name: shown.into(),
        camera_part: 10,
        shield_height: 1500,
        shield_radius: 1700,
        shield_capacity: 6000,
        torso_yaw_limit: 14000,
        legs: 2,
        eye: Some(0),
        rest_sequences: [Some(0), None, None],
        ..Profile::default()
    };
    let shape = Shape {
        parts: vec![ShapePart {
            id: 3,
            node: 4,
            children: vec![ShapePart { id: 10, node: 11, children: vec![] }],
        }],
        cells: vec![3; 10],
        sequences: vec![Sequence { priority: 3, nodes: vec![4, 11], frames: vec![vec![1, 2]] }],
        poses: vec![[0; 6], [0, 0, 0, 0, 60, 1330], [0, 0, 0, 0, -60, 530]],
        defaults: vec![0; 12],
        links: vec![[-1, 1], [1, 4], [4, 11]],
    };
    let written = [
        ("DMG", formats::damage(&[700; 21], &sections)),
        ("COL", formats::collision(&collision)),
        ("GL", formats::mounts(&[4, 2, 1, 0, 6, 5, 3, 7].map(mount))),
        ("DAT", formats::profile(&profile)),
        ("DTS", formats::shape(&shape)),
    ];
    written.map(|(kind, bytes)| (format!("{kind}\\{file}.{kind}"), bytes.unwrap())).into()
}

fn disc(change: impl FnOnce(&mut Files)) -> Sandbox {
    let rig: toml::Table = include_str!("earthsiege_weapons/rig.toml").parse().unwrap();
    let mut files = rig["designs"].clone().try_into::<Designs>().unwrap().files().unwrap();
    files.extend(chassis("HERCULES", "").into_iter().chain(chassis("OTHER", "Big Foe")));
    let weapon =
        |frames| formats::shape(&Shape { cells: vec![frames], ..Shape::default() }).unwrap();
    files.push(("dts/MECHWPNS.DTS".into(), [1, 1, 1, 1, 9, 1].map(weapon).concat()));
    files.push(("dmg/HOVTANK.DMG".into(), vec![1; 5]));
    change(&mut files);
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("disc/Es/vol")).unwrap();
    sandbox.write("disc/Es/vol/SimVol0.vol", formats::archive(&files).unwrap());
    sandbox
}

#[test]
fn a_folder_and_two_names_are_a_duel_that_replays() {
    let sandbox = disc(|_| ());
    let found =
        sandbox.run("run disc --cast Samson,other --record a.replay --json").succeeds().json();
    assert!(found["outcome"].as_str().unwrap().ends_with("wins"), "{found:#}");
    for row in found["tables"]["damage"].as_array().unwrap() {
        assert!(row["received"].as_i64().unwrap() > 0, "{found:#}");
    }
    let replayed = sandbox.run("replay a.replay --rom disc/Es/vol/SimVol0.vol --json").succeeds();
    assert_eq!(replayed.json(), found);
    let fresh = sandbox
        .run("run disc/Es/vol/SimVol0.vol --cast hercules,heron --frames 0 --json")
        .succeeds()
        .json();
    assert_eq!([0, 1].map(|row| &fresh["tables"]["damage"][row]["weapons"]), [8, 3]);
}

#[test]
fn a_scenario_takes_the_folder_names_and_a_pose_over_the_shape() {
    let sandbox = disc(|_| ());
    sandbox.write(
        "a.toml",
        "game = 'earthsiege'
        archive = 'disc'
        frames = 0
        controllers = '''
        param elf_spin_up: u8 = 4;
        global seen: [i32; 4];
        start {
            seen[0] = elf_spin_up;
            for herc in Type.HERC { let (_, _, z) = muzzle(herc, 0); seen[herc.side + 1] = z; }
        }'''
        hercs = ['samson', 'BIG FOE', { chassis = 'other', side = 2, player = true, equipment = [3], pose = [{ part = 10 }] }]",
    );
    let found = sandbox.run("run a.toml --json").succeeds().json();
    assert_eq!(found["globals"]["seen"], json!([9, 1940, 1940, 80]));
}

#[test]
fn a_wrong_folder_or_cast_is_explained() {
    let sandbox = disc(|_| ());
    fs::create_dir_all(sandbox.path("deep/a/b/c")).unwrap();
    sandbox.write("deep/a/b/c/SIMVOL0.VOL", "").write("foreign.vol", "PK not an archive");
    let crowd = |count| format!("run disc --frames 0 --cast {}", vec!["heron"; count].join(","));
    sandbox.run(&crowd(16)).succeeds();
    for (command, phrase) in [
        ("run disc", "hercules, other"),
        (&crowd(17), "2 to 16 HERCs"),
        ("run disc --cast hercules", "2 to 16 HERCs"),
        ("run disc --cast hercules,othre", "`other`"),
        ("run disc --cast hercules,hovtank", "dmg/HOVTANK.DMG"),
        ("run deep --cast a,b", "no SIMVOL0.VOL"),
        (
            "run foreign.vol --cast a,b",
            "foreign.vol: header, at byte 4: it does not begin with VOLN",
        ),
        ("run duel --cast a,b", "only for a game's own folder"),
    ] {
        sandbox.run(command).fails(2, phrase);
    }
}

#[test]
fn a_damaged_file_is_named_with_the_cause() {
    let other_model =
        formats::shape(&Shape { sequences: vec![Sequence::default()], ..Shape::default() })
            .unwrap();
    for (name, bytes, phrase) in [
        (
            "OTHER.DTS",
            Some(b"GIF89a".to_vec()),
            "dts/OTHER.DTS: header, at byte 0: it does not begin with",
        ),
        ("OTHER.DTS", Some(other_model[..30].to_vec()), "ends too soon"),
        ("OTHER.DTS", Some(other_model), "dts/OTHER.DTS: it lacks part 10"),
        ("OTHER.DTS", None, "dts/OTHER.DTS: no such file, and no `pose` gives part 10"),
        ("ROCKETS.DAT", None, "dat/ROCKETS.DAT: no such file"),
        ("BULLETS.DAT", Some(vec![0, 0]), "dat/BULLETS.DAT: it lacks subtype 0"),
        ("BULLETS.DAT", Some(vec![1, 0, 0]), "dat/BULLETS.DAT: bullet 0"),
    ] {
        let sandbox = disc(|files| {
            let (path, _) =
                files.remove(files.iter().position(|file| file.0.ends_with(name)).unwrap());
            files.extend(bytes.map(|bytes| (path, bytes)));
        });
        sandbox.run("run disc --cast samson,other").fails(2, phrase);
    }
}

#[test]
fn designs_without_the_keys_of_firing_still_do_harm_in_every_class() {
    let weapon = "{ section = { armour = 9, internals = [[1, 0]] } },";
    for id in [0, 3, 4] {
        let sandbox = Sandbox::new();
        sandbox.write(
            "a.toml",
            format!(
                "game = 'earthsiege'
                frames = 100
                hercs = [{{ chassis = 'heron', equipment = [{id}] }}, {{ chassis = 'badger', side = 1, y = 6000 }}]
                designs = {{ weapons = [{}], projectiles = [{{ kind = 2, subtype = 30, shield_damage = 200 }}] }}",
                weapon.repeat(5)
            ),
        );
        let found = sandbox.run("run a.toml --json").succeeds().json();
        assert!(found["tables"]["damage"][1]["received"].as_i64().unwrap() > 0, "{id}: {found:#}");
    }
}
