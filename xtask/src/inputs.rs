//! Seeded inputs for the real programs.

use std::fmt::Write;

use fastrand::Rng;

const MIXED_BYTES: usize = 9_000_000;
const JSON_RECORDS: usize = 30_000;
const OUTLINES: usize = 1000;
const BITMAP_SIDE: usize = 3200;
const PICTURE_WIDTH: usize = 203;
const PICTURE_HEIGHT: usize = 149;
const MARKDOWN_SECTIONS: usize = 20_000;
const SOUND_SAMPLES: usize = 6_000_000;

#[derive(Clone, Copy)]
pub enum Input {
    Text(&'static str),
    /// 9 MB of prose, logs and binary samples, which compress to about a quarter.
    Mixed,
    /// An array of records with text and numbers.
    Json,
    /// JSON that is only nested arrays of numbers.
    Coordinates,
    /// A PBM image of overlapping discs.
    Bitmap,
    /// A small PAM image with transparency: flat, smooth and noisy areas, and sharp edges.
    Picture,
    /// Headings, paragraphs, lists and code.
    Markdown,
    /// 16-bit samples of tones and noise.
    Sound,
    /// What gcc's build wrote in the workload before this one.
    PreviousOutput,
}

impl Input {
    pub fn bytes(self, previous_output: &[u8]) -> Vec<u8> {
        let random = &mut Rng::with_seed(1);
        match self {
            Input::Text(text) => text.into(),
            Input::Mixed => mixed(random),
            Input::Json => json(random),
            Input::Coordinates => coordinates(random),
            Input::Bitmap => bitmap(random),
            Input::Picture => picture(random),
            Input::Markdown => markdown(random),
            Input::Sound => sound(random),
            Input::PreviousOutput => previous_output.into(),
        }
    }
}

struct Vocabulary(Vec<String>);

impl Vocabulary {
    fn new(random: &mut Rng) -> Vocabulary {
        let mut word = |rank: usize| {
            let syllables = random.u32(1..=1 + (rank + 1).ilog10());
            let letters = (0..syllables).flat_map(|_| ["ttnnsshrdlcmwfgpb", "eeeaaooiiu"]);
            let pick = |choices: &str| char::from(choices.as_bytes()[random.usize(..choices.len())]);
            letters.map(pick).collect()
        };
        Vocabulary((0..20_000).map(&mut word).collect())
    }

    /// Follows Zipf's law, as the words of a language do.
    fn word(&self, random: &mut Rng) -> &str {
        &self.0[(self.0.len() as f64).powf(random.f64()) as usize - 1]
    }

    fn phrase(&self, random: &mut Rng) -> String {
        let words: Vec<_> = (0..random.usize(3..14)).map(|_| self.word(random)).collect();
        words.join(" ")
    }
}

fn mixed(random: &mut Rng) -> Vec<u8> {
    let vocabulary = Vocabulary::new(random);
    let mut bytes = Vec::with_capacity(MIXED_BYTES);
    let (mut clock, mut sample) = (1_700_000_000_u64, 0_i16);
    while bytes.len() < MIXED_BYTES {
        let kind = random.u8(..10);
        for _ in 0..random.usize(50..500) {
            match kind {
                0..6 => bytes.extend(format!("{}.\n", vocabulary.phrase(random)).bytes()),
                6..9 => {
                    clock += random.u64(..4);
                    let (page, size) = (vocabulary.word(random), random.u32(..20_000));
                    bytes.extend(
                        format!("{clock} INFO GET /articles/{page}.html status=200 bytes={size}\n").bytes(),
                    );
                }
                _ => bytes.extend((0..24).flat_map(|_| {
                    sample = sample.wrapping_add(random.i16(-6..=6));
                    sample.to_le_bytes()
                })),
            }
        }
    }
    bytes.truncate(MIXED_BYTES);
    bytes
}

fn json(random: &mut Rng) -> Vec<u8> {
    let vocabulary = Vocabulary::new(random);
    let mut text = String::from("[");
    for id in 0..JSON_RECORDS {
        let (title, tag) = (vocabulary.phrase(random), vocabulary.word(random));
        let (x, y, open) = (random.f64() * 360.0, random.f64() * 1e-3, random.bool());
        let _ = writeln!(
            text,
            r#"{{"id":{id},"title":"{title} \u00e9\n","tags":["{tag}",null],"at":{{"x":{x:.4},"y":{y:e}}},"open":{open}}},"#
        );
    }
    (text + "{}]\n").into()
}

fn coordinates(random: &mut Rng) -> Vec<u8> {
    let outline = |_| -> Vec<_> {
        let point = |_| [random.f64() * 360.0 - 180.0, random.i32(-9000..9000).into()];
        (0..100).map(point).collect()
    };
    format!("{:?}", (0..OUTLINES).map(outline).collect::<Vec<_>>()).into()
}

fn bitmap(random: &mut Rng) -> Vec<u8> {
    let mut bits = vec![0_u8; BITMAP_SIDE * BITMAP_SIDE / 8];
    for _ in 0..1500 {
        let radius = random.usize(4..90);
        let [centre_x, centre_y] = [(); 2].map(|()| random.usize(radius..BITMAP_SIDE - radius));
        for y in centre_y - radius..centre_y + radius {
            let half_width = (radius.pow(2) - y.abs_diff(centre_y).pow(2)).isqrt();
            for x in centre_x - half_width..centre_x + half_width {
                bits[(y * BITMAP_SIDE + x) / 8] ^= 0x80 >> (x % 8);
            }
        }
    }
    [format!("P4\n{BITMAP_SIDE} {BITMAP_SIDE}\n").into_bytes(), bits].concat()
}

fn picture(random: &mut Rng) -> Vec<u8> {
    let header = format!(
        "P7\nWIDTH {PICTURE_WIDTH}\nHEIGHT {PICTURE_HEIGHT}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
    );
    let pixel = |index: usize| {
        let (x, y) = (index % PICTURE_WIDTH, index / PICTURE_WIDTH);
        let distance = (x.abs_diff(130).pow(2) + y.abs_diff(70).pow(2)).isqrt();
        let channels = match (x, y) {
            (..40, ..40) => [(x / 3 + y / 2) % 4 * 80, 30, 200, 255],
            _ if distance < 50 => [250 - distance * 3, distance * 5, x + random.usize(..40), distance * 5],
            (_, 120..) => [random.usize(..256), x % 16 * 16, y, 255],
            _ => [x, y + random.usize(..4), (x + y) / 2, 255],
        };
        channels.map(|channel| channel as u8)
    };
    header.bytes().chain((0..PICTURE_WIDTH * PICTURE_HEIGHT).flat_map(pixel)).collect()
}

fn markdown(random: &mut Rng) -> Vec<u8> {
    let vocabulary = Vocabulary::new(random);
    let section = |_| {
        let [title, a, b, c, d, e, f, g, h] = [(); 9].map(|()| vocabulary.phrase(random));
        let page = vocabulary.word(random);
        format!(
            "## {title}\n\n{a} *{b}* &amp; [{c}](/{page}.html),\n{d} `{page}`.\n\n\
             - {e}\n  1. **{f}**\n\n> {g}\n\n    {h}\n\n"
        )
    };
    (0..MARKDOWN_SECTIONS).map(section).collect::<String>().into()
}

fn sound(random: &mut Rng) -> Vec<u8> {
    let sample = |time: usize| {
        let period = 20 + time / 4000 % 60;
        let tone = (time % period * 16_000 / period) as i16 - 8000;
        (tone + random.i16(-500..500)).to_le_bytes()
    };
    (0..SOUND_SAMPLES).flat_map(sample).collect()
}
