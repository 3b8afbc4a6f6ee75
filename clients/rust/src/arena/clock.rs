//! Follows a decision by the clock that the referee charges.

use std::env;
use std::ffi::c_long;
use std::fs::File;
use std::io::{Read, Seek};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

/// On the cpu clock, it holds what the referee has charged for the open decision.
static CHARGE_FILE: LazyLock<Option<Mutex<File>>> =
    LazyLock::new(|| File::open(env::var_os("ARENA_CLOCK")?).ok().map(Mutex::new));

pub(super) struct Countdown {
    clock: Duration,
    share: Duration,
    arrived: Instant,
    begun: Instant,
    processor_begun: Duration,
}

impl Countdown {
    /// All the matches share the time: their prompts may be on their way.
    pub(super) fn start(seconds: f64, matches: u32, arrived: Instant) -> Self {
        let clock = Duration::from_secs_f64(seconds);
        Self {
            clock,
            share: clock / matches,
            arrived,
            begun: Instant::now(),
            processor_begun: CHARGE_FILE
                .as_ref()
                .map_or(Duration::ZERO, |_| processor_time()),
        }
    }

    pub(super) fn left(&self) -> Duration {
        let (thought, charged) = match &*CHARGE_FILE {
            None => (self.begun.elapsed(), self.arrived.elapsed()),
            // The file lags a little, but only the referee sees our other processes.
            Some(file) => (
                processor_time().saturating_sub(self.processor_begun),
                charge_in(file).unwrap_or_default(),
            ),
        };
        let left = self.clock.saturating_sub(charged);
        left.min(self.share.saturating_sub(thought))
    }
}

fn charge_in(file: &Mutex<File>) -> Option<Duration> {
    let (mut file, mut bytes) = (file.lock().ok()?, [0; 8]);
    file.rewind().ok()?;
    file.read_exact(&mut bytes).ok()?;
    Some(Duration::from_nanos(u64::from_le_bytes(bytes)))
}

fn processor_time() -> Duration {
    unsafe extern "C" {
        /// On Linux and macOS, it counts the microseconds of all the process's threads.
        safe fn clock() -> c_long;
    }
    Duration::from_micros(clock() as u64)
}
