//! What the native rules say of a position. Each type has the layout of its twin in
//! `pyramid_rules.h`.

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(u8)]
pub enum Game {
    Ambush = 1,
    Infiltrate,
    CaptureTheFlag,
    CaptureTheFlag3p,
    MartianStratego,
    MartianStrategoScrambled,
    PyramidBall,
    PyramidBallAdvanced,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(u8)]
pub enum Kind {
    Pyramid,
    /// Capture the Flag: the home of a seat that is still in.
    Home,
    /// Capture the Flag: a space that has left the board.
    Removed,
    /// Martian Stratego.
    Mountain,
    /// Pyramid Ball. Its seat is the one that attacks.
    Ball,
}

/// Each colour beats the next, and blue beats red.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(u8)]
pub enum Colour {
    None,
    Red,
    Yellow,
    Green,
    Blue,
}

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Flag {
    /// It tops its stack, or fights for its nest.
    Top = 1,
    /// It adds to an Ambush stack, or both seats know its colour.
    Visible = 2,
    /// It has moved in this Infiltrate turn, or is stunned.
    Resting = 4,
    /// Its Ambush stack is threatened, or its nest must retreat.
    Pending = 8,
    /// It has the ball.
    Carrier = 16,
}

/// Something on the board. On a square board a1 is column 0, row 0. In Capture the Flag they are
/// q and r from the centre, to the east and the south-east.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(C)]
pub struct Piece {
    pub kind: Kind,
    pub seat: u8,
    /// A pyramid's pips: 1, 2 or 3.
    pub size: u8,
    pub column: i8,
    pub row: i8,
    /// How many pyramids lie under it.
    pub height: u8,
    pub colour: Colour,
    pub flags: u8,
}

impl Piece {
    pub fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u8 != 0
    }
}

/// The last four are Pyramid Ball's.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[repr(u8)]
pub enum Phase {
    Over,
    /// Both seats choose an army or colours.
    Setup,
    /// Infiltrate.
    Deploy,
    /// An ordinary move.
    Move,
    /// Choose a capture, remove a space, retreat, or place the ball.
    FollowUp,
    Toss,
    Side,
    Program,
    Pick,
}

/// What is not on the board. Arrays are by seat. What a game lacks is 0.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[repr(C)]
pub struct Facts {
    /// Those that count towards the limit.
    pub turns: u16,
    pub limit: u16,
    pub phase: Phase,
    /// The coaster that can't turn: sw, se, nw and ne, from 1.
    pub locked: u8,
    /// By pips - 1: Ambush's tree tops, or Infiltrate's reserves.
    pub in_hand: [[u8; 3]; 2],
    /// By colour - 1: how many it has taken.
    pub captured: [[u8; 4]; 2],
    /// The row that it heads for.
    pub goal_row: [u8; 2],
    /// 1 if that row is closed to it.
    pub closed: [u8; 2],
    /// Those held: dash 1, quick 2 and blitz 4.
    pub specials: [u8; 2],
    /// Those picked, spent or not.
    pub picked: [u8; 2],
    /// Its fouls in a row.
    pub fouls: [u8; 2],
    /// 1 for the first seat out, and 2 for the next.
    pub out: [u8; 3],
    unused: [u8; 7],
}

/// How some random matches ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Outcome {
    /// The mean by seat, from 0 for last to 1.
    pub points: [f64; 3],
    /// The mean by seat.
    pub scores: [f64; 2],
    /// How many were played in all.
    pub actions: u64,
}
