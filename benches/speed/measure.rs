//! Times whole processes.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// A quick command is repeated for this many seconds, and its median is taken.
const PATIENCE: f64 = 3.0;

/// A command that is shorter than this runs at least three times.
const LONG: f64 = 15.0;

#[derive(Clone)]
pub struct Measure {
    pub seconds: f64,
    /// Known where GNU time is installed.
    pub megabytes: Option<f64>,
    pub output: Vec<u8>,
}

/// Runs `words` in the folder of the peers. It is `None` if the command is missing or fails.
pub fn measure(words: &[String]) -> Option<Measure> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers");
    let run = |words: &[String]| {
        let start = Instant::now();
        let mut command = Command::new(&words[0]);
        let output = command.args(&words[1..]).current_dir(&folder).stdin(Stdio::null()).output().ok()?;
        output.status.success().then(|| (start.elapsed().as_secs_f64(), output))
    };
    let timed = [&["/usr/bin/time", "-f", "%M"].map(String::from), words].concat();
    let (first, output) = run(if Path::new(&timed[0]).exists() { &timed } else { words })?;
    let kibibytes =
        String::from_utf8_lossy(&output.stderr).lines().last().and_then(|line| line.parse::<f64>().ok());
    let mut times = vec![first];
    while times.iter().sum::<f64>() < PATIENCE || first < LONG && times.len() < 3 {
        times.push(run(words)?.0);
    }
    times.sort_by(f64::total_cmp);
    Some(Measure {
        seconds: times[(times.len() - 1) / 2],
        megabytes: kibibytes.map(|size| size / 1024.0),
        output: output.stdout,
    })
}

/// Gigabytes a second that all cores read and write in c = a + b, on arrays far larger than any cache.
pub fn bandwidth() -> f64 {
    const WORDS: usize = 64 << 20;
    let (a, b, mut c) = (vec![1u64; WORDS], vec![2u64; WORDS], vec![3u64; WORDS]);
    let share = WORDS.div_ceil(std::thread::available_parallelism().map_or(1, usize::from));
    let once = |_| {
        let start = Instant::now();
        std::thread::scope(|scope| {
            for ((a, b), c) in a.chunks(share).zip(b.chunks(share)).zip(c.chunks_mut(share)) {
                scope.spawn(move || {
                    c.iter_mut().zip(a.iter().zip(b)).for_each(|(c, (a, b))| *c = a.wrapping_add(*b))
                });
            }
        });
        std::hint::black_box(&c);
        (24 * WORDS) as f64 / start.elapsed().as_secs_f64() / 1e9
    };
    (0..5).map(once).fold(0.0, f64::max)
}
