//! Sound: what is heard and when, how loud it gets, and the files that it comes from.

use std::{
    collections::BTreeSet,
    fs,
    io::Cursor,
    path::Path,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver},
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};
use kira::backend::{Backend, Renderer};
use testgame::internal::{
    app::GAMES,
    data::Ticks,
    games::strategy::Style,
    playback::{BotGoal, Pilot, Rulebook, Scenario, Session},
    ui::{
        Pace, Replay,
        sound::{Message, Speaker, Voice, keep_playing, wav},
    },
};

use crate::{
    structure::sources,
    support::{Copy, Sandbox, Scene, Screen, Setup, Tape, assert_says, for_at_most},
};

/// What a window sends to its mixer.
struct Ear(Receiver<Message>, Scenario);

impl Ear {
    fn on(screen: &mut Screen) -> Self {
        let (sender, messages) = mpsc::channel();
        screen.app.insert_resource(Speaker(sender));
        Self(messages, screen.frames(1).scenario())
    }

    fn voices(&self) -> Vec<(String, Voice)> {
        let voices =
            self.0.try_iter().filter_map(|message| if let Message::Play(it) = message { Some(it) } else { None });
        voices.map(|voice| (self.1.sounds.table().key(voice.sound).to_string(), voice)).collect()
    }

    fn heard(&self) -> Vec<String> {
        self.voices().into_iter().map(|(id, _)| id).collect()
    }
}

fn run(screen: &mut Screen, speed: f32, real_seconds: usize) {
    *screen.app.world_mut().resource_mut() = Pace { paused: false, speed };
    screen.frames(60 * real_seconds).app.world_mut().resource_mut::<Pace>().paused = true;
    screen.frames(2);
}

/// Ends another pilot's game at a set time.
struct Until<P>(P, Ticks);

impl<P: Pilot> Pilot for Until<P> {
    fn act(&mut self, session: &mut Session) -> bool {
        session.game().now() < self.1 && self.0.act(session)
    }
}

fn sound_of(scenario: &Scenario, seconds: f64) -> (wav::Levels, Vec<i16>) {
    let mut bytes = Cursor::new(Vec::new());
    let mut bot = Until(Style::Aggressive, Ticks::from_seconds(seconds));
    let levels = wav::write_game(scenario, &mut bot, &mut bytes).unwrap();
    (levels, WavReader::new(&bytes.get_ref()[..]).unwrap().samples().map(Result::unwrap).collect())
}

fn battle(size: usize) -> Screen {
    let unit = |index: usize| {
        let (kind, side) = if index.is_multiple_of(2) { ("soldier", -1.0) } else { ("monster", 1.0) };
        (format!("extra_{index}"), kind, Vec2::new(side * (1.0 + (index / 40) as f32), (index % 40 / 2) as f32 + 3.0))
    };
    let mut screen = Screen::of(Sandbox::crowded((0..size).map(unit)).scenario());
    screen.play("AutoEngage(true)");
    screen
}

#[test]
fn selecting_ordering_refusals_placing_work_and_delivery_each_have_a_sound() {
    let mut screen = Setup::baseline().stocked().screen();
    let ear = Ear::on(&mut screen);
    screen.tap(KeyCode::KeyF);
    assert_eq!(ear.heard(), ["select"]);
    let ground = screen.on_ground(6.0, 3.0);
    screen.right_click_at(ground).tap(KeyCode::KeyZ);
    assert_eq!(ear.heard(), ["order", "refuse"]);
    let pad = screen.on_pad(4);
    screen.press("Place Forge").click_at(pad);
    assert!(ear.heard().contains(&"place".into()));

    screen.press("Forge").press("Start Smelt Ingot").settle();
    assert_eq!(ear.heard().last().unwrap(), "start", "nothing works during a pause");
    run(&mut screen, 4.0, 9);
    let heard = ear.heard();
    assert_eq!(heard.iter().collect::<BTreeSet<_>>(), ["deliver".into(), "work:forge".into()].iter().collect());
    assert!(heard.len() <= 4, "{heard:?}");
}

#[test]
fn every_cue_in_the_code_has_a_sound_and_bots_of_each_game_meet_the_main_ones() {
    let expected: [(&str, f64, &[&str]); 3] = [
        (
            "siege",
            420.0,
            &[
                "raid:trolls",
                "hit:iron_sword",
                "hit:wolf",
                "hit_bolt",
                "death:wolf",
                "skill:slash",
                "equip:iron_sword",
                "craft",
                "recruit",
                "quest_done",
                "collapse",
                "work:barracks",
            ],
        ),
        ("campaign", 420.0, &["swing", "hit", "hurt", "warning", "slam", "level", "collect:obol", "travel", "death"]),
        ("depths", 200.0, &["dive", "hit", "hurt", "notice", "collect", "cleared", "level"]),
    ];
    for (name, seconds, ids) in expected {
        let scenario = Scene::of(name).scenario();
        let mut game = Sandbox::around(testgame::internal::playback::headless(&scenario));
        let mut bot = scenario.game.bot(usize::from(name == "siege"), BotGoal::default());
        let facts = std::cell::RefCell::new(Vec::new());
        let mut session = Session::new(&mut game.app, |entry| facts.borrow_mut().push(entry.fact));
        let mut heard = BTreeSet::new();
        while session.game().now().seconds() < seconds && bot.act(&mut session) {
            session.tick();
            let mut cues = Vec::new();
            scenario.game.ongoing_cues(session.game(), &mut cues);
            for fact in facts.take() {
                scenario.game.cues_of(session.game(), &fact, &mut cues);
            }
            for cue in cues {
                let sound =
                    scenario.sounds.find(cue.name, &cue.subjects).unwrap_or_else(|| panic!("{name}: {}", cue.name));
                heard.insert(scenario.sounds.table().key(sound).to_string());
            }
        }
        assert_eq!(ids.iter().find(|&&id| !heard.contains(id)), None, "{name}: {heard:?}");

        let file =
            if name == "siege" { "src/playback/cues.rs".into() } else { format!("src/games/{name}/playback/cues.rs") };
        for word in sources(&file)[0].1.split('"').skip(1).step_by(2) {
            assert!(scenario.sounds.find(word, &[]).is_some(), "{name} has no sound for {word}");
        }
    }
}

#[test]
fn every_built_in_sound_is_short_and_soft_and_is_about_something_that_exists() {
    for name in ["baseline", "siege", "campaign", "depths"] {
        let rulebook = Rulebook::open(GAMES, Path::new(name), None).unwrap();
        let scenario = rulebook.load().unwrap();
        assert_eq!(rulebook.source.sound_warnings(&scenario), [""; 0]);
        for (id, sound) in scenario.sounds.table().iter() {
            let id = scenario.sounds.table().key(id);
            let (longest, loudest) = if id.starts_with("ambience") { (30.0, -27.0) } else { (2.0, -12.0) };
            assert!(sound.length() <= longest && sound.volume.get() <= loudest, "{name}: {id}");
        }
    }
}

#[test]
fn a_sound_is_placed_by_the_camera_and_varies() {
    let mut screen = Setup::baseline().screen();
    let ear = Ear::on(&mut screen);
    let placed = |screen: &mut Screen, building: &str, pad| {
        screen.play(&format!("Place(building: '{building}', pad: {pad})"));
        screen.settle();
        ear.voices().pop().map(|(_, voice)| voice)
    };
    let left = placed(&mut screen, "forge", 4).unwrap();
    let right = placed(&mut screen, "sawmill", 7).unwrap();
    assert!(left.pan < -0.2 && right.pan > 0.2 && left.rate != right.rate, "{left:?} {right:?}");
    screen.holding(KeyCode::KeyD, |screen| screen.frames(40)).settle();
    assert!(placed(&mut screen, "ropery", 1).unwrap().decibels < -10.0);
    screen.holding(KeyCode::KeyD, |screen| screen.frames(90)).settle();
    assert_eq!(placed(&mut screen, "workshop", 2), None);
}

#[test]
fn a_battle_at_four_times_the_speed_is_no_din_and_plays_as_in_silence() {
    let (mut silent, mut screen) = (battle(200), battle(200));
    let ear = Ear::on(&mut screen);
    silent.frames(1);
    run(&mut screen, 4.0, 3);
    run(&mut silent, 4.0, 3);
    let heard = ear.heard();
    assert!((12..=36).contains(&heard.len()), "{heard:?}");
    assert_eq!(screen.snapshot().hash(), silent.snapshot().hash());
}

#[test]
fn seeking_is_silent() {
    let (mut game, tape) = Tape::of_built_in("baseline");
    game.autoplay(Style::Aggressive);
    game.end();
    let recording = tape.recording();
    let mut app = crate::support::app_of(recording.scenario.clone(), 60);
    Replay::show(&mut app, recording);
    let mut screen = Screen::around(app);
    screen.app.world_mut().resource_mut::<Pace>().paused = true;
    let ear = Ear::on(screen.frames(3));
    ear.heard();
    for seconds in [100.0, 18.0] {
        screen.app.world_mut().resource_mut::<Replay>().seek(Ticks::from_seconds(seconds));
        let mut goes_on = for_at_most(10_000);
        while goes_on(screen.frames(3).app.world().resource::<Replay>().goal().is_some()) {}
        assert_eq!((screen.game().now().seconds(), ear.heard()), (seconds, Vec::new()));
    }
    run(&mut screen, 4.0, 3);
    assert!(ear.heard().iter().any(|id| id.starts_with("hit")));
}

#[test]
fn a_game_is_written_the_same_each_time_and_never_clips_however_loud_its_sounds() {
    let (levels, samples) = sound_of(&Setup::baseline().scenario(), 40.0);
    assert_eq!(samples, sound_of(&Setup::baseline().scenario(), 40.0).1);
    assert_eq!(samples.len(), 42 * 44_100 * 2);
    assert!((-20.0..-6.0).contains(&levels.peak) && levels.loudest_second < -22.0 && levels.sounds > 20);

    let copy = Copy::of("baseline");
    let blast = "(volume: 0, gap: 0, urgent: true, layers: [(wave: Square, hz: 100, seconds: 9)])";
    let text = format!(r#"Sounds(sounds: {{ "hit": {blast}, "hit:monster": {blast}, "struck": {blast} }})"#);
    fs::write(copy.path().join("sounds/fights.ron"), text).unwrap();
    let peak = sound_of(&copy.scenario(), 40.0).1.into_iter().map(i16::unsigned_abs).max().unwrap();
    assert!((22_000..24_000).contains(&peak), "{peak} is not 3 dB below full scale");
}

fn write_wav(path: &Path, channels: u16, sample_rate: u32, bits_per_sample: u16, sample_format: SampleFormat) {
    let mut writer =
        WavWriter::create(path, WavSpec { channels, sample_rate, bits_per_sample, sample_format }).unwrap();
    for index in 0..sample_rate / 2 {
        let level = 0.9 * (std::f32::consts::TAU * 400.0 * index as f32 / sample_rate as f32).sin();
        for _ in 0..channels {
            match sample_format {
                SampleFormat::Float => writer.write_sample(level),
                SampleFormat::Int => writer.write_sample((level * 2_f32.powi(i32::from(bits_per_sample) - 1)) as i32),
            }
            .unwrap();
        }
    }
}

#[test]
fn a_scenario_may_bring_wav_files_of_any_usual_kind_and_its_recording_outlasts_them() {
    let copy = Copy::of("baseline");
    let file = copy.path().join("sounds/My Horn.wav");
    fs::write(
        copy.path().join("sounds/mine.ron"),
        r#"Sounds(sounds: { "place:forge": (file: "My Horn.wav", volume: -6) })"#,
    )
    .unwrap();
    use SampleFormat::{Float, Int};
    for (channels, rate, bits, format) in
        [(1, 8000, 8, Int), (2, 44_100, 16, Int), (2, 48_000, 24, Int), (1, 96_000, 32, Float)]
    {
        write_wav(&file, channels, rate, bits, format);
        let scenario = copy.scenario();
        let mut bytes = Cursor::new(Vec::new());
        wav::write_each(&scenario, &[scenario.sounds.find("place", &["forge"]).unwrap()], &mut bytes).unwrap();
        let left: Vec<i16> =
            WavReader::new(&bytes.get_ref()[..]).unwrap().samples().step_by(2).map(Result::unwrap).collect();
        let cycles = left.windows(2).filter(|pair| pair[0] < 8000 && pair[1] >= 8000).count();
        assert!(
            (199..=200).contains(&cycles) && (16_000..17_000).contains(left.iter().max().unwrap()),
            "{rate}: {cycles}"
        );
    }

    let (_, tape) = Tape::of(&Rulebook::open(GAMES, copy.path(), None).unwrap());
    let has_horn = || tape.recording().scenario.sounds.table().id_of("place:forge").is_some();
    assert!(has_horn());
    fs::remove_file(file).unwrap();
    assert!(!has_horn());
}

#[test]
fn a_mistake_in_a_sound_is_named_with_its_file_and_line() {
    let copy = Copy::of("baseline");
    fs::write(copy.path().join("sounds/song.wav"), "ID3 really an MP3").unwrap();
    let note = "wave: Sine, hz: 440, seconds";
    for (sound, cause) in [
        (r#""hitt:wolf": ()"#.into(), "no cue \"hitt\"; did you mean \"hit\""),
        (r#""hit": ()"#.into(), "\"hit\" is also in"),
        (r#""hit:x": (volume: 3)"#.into(), "must be from -60 to 0 dB"),
        (r#""hit:x": (layers: [(wave: Sin, hz: 1, seconds: 1)])"#.into(), "did you mean \"Sine\""),
        (format!(r#""hit:x": (layers: [({note}: NaN)])"#), "layers.1.seconds: is NaN"),
        (format!(r#""hit:x": (layers: [({note}: 9, times: 9, every: 9)])"#), "the limit is 30"),
        (r#""hit:x": (file: "none.wav")"#.into(), "none.wav cannot be read"),
        (r#""hit:x": (file: "song.wav")"#.into(), "song.wav is not a whole, uncompressed WAV file"),
        (r#""hit:x": (file: "../song.wav")"#.into(), "with no path"),
    ] {
        let sound: String = sound;
        fs::write(copy.path().join("sounds/mine.ron"), format!("Sounds(sounds: {{\n{sound},\n}})")).unwrap();
        assert_says(&copy.load().err().unwrap().to_string(), &["mine.ron:2:", cause]);
    }
    fs::write(copy.path().join("sounds/mine.ron"), r#"Sounds(sounds: { "hit:solider": () })"#).unwrap();
    let rulebook = Rulebook::open(GAMES, copy.path(), None).unwrap();
    assert_says(&rulebook.source.sound_warnings(&copy.scenario()).concat(), &["\"hit:solider\" is never heard"]);
}

#[test]
fn a_copy_from_before_there_was_sound_has_the_usual_sounds() {
    let copy = Copy::of("baseline");
    fs::remove_dir_all(copy.path().join("sounds")).unwrap();
    assert_eq!(sound_of(&copy.scenario(), 5.0).1, sound_of(&Setup::baseline().scenario(), 5.0).1);
}

/// A device that the test plugs in and takes samples from.
#[derive(Default)]
struct Socket {
    is_plugged: bool,
    renderer: Option<Renderer>,
}

struct Pluggable(Arc<Mutex<Socket>>);

impl Backend for Pluggable {
    type Settings = Arc<Mutex<Socket>>;
    type Error = ();

    fn setup(socket: Self::Settings, _: usize) -> Result<(Self, u32), ()> {
        let is_plugged = socket.lock().unwrap().is_plugged;
        is_plugged.then_some((Self(socket), 8000)).ok_or(())
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        self.0.lock().unwrap().renderer = Some(renderer);
        Ok(())
    }
}

#[test]
fn sound_comes_when_a_device_is_plugged_in_and_again_after_it_was_lost() {
    let (socket, (sender, messages)) = (Arc::<Mutex<Socket>>::default(), mpsc::channel());
    let shared = socket.clone();
    let mixer =
        thread::spawn(move || keep_playing::<Pluggable>(&messages, Duration::from_millis(20), || shared.clone()));
    let sounds = Setup::baseline().scenario().sounds;
    let wind = sounds.find("ambience", &[]);
    sender.send(Message::Load(sounds)).and_then(|()| sender.send(Message::Ambience(wind))).unwrap();

    for _ in 0..2 {
        *socket.lock().unwrap() = Socket { is_plugged: true, renderer: None };
        let mut samples = [0.0; 1024];
        let mut goes_on = for_at_most(60_000);
        while goes_on(samples.iter().all(|&sample| sample == 0.0)) {
            thread::sleep(Duration::from_millis(1));
            if let Some(renderer) = &mut socket.lock().unwrap().renderer {
                renderer.on_start_processing();
                renderer.process(&mut samples, 2);
            }
        }
    }
    drop(sender);
    mixer.join().unwrap();
}
