//! The links between the units of a pair.

/// What the model makes of one pair.
#[derive(Clone, Debug, Default)]
pub(crate) struct Aligned {
    /// In the order of their source units.
    pub links: Box<[Link]>,
    /// The probability that the two segments translate each other at all.
    pub trust: f32,
}

/// Two units, by their numbers in their segments, and how far each direction's model believes in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub source: u16,
    pub target: u16,
    forward: u8,
    backward: u8,
    attested: u8,
}

const STEPS: f32 = u8::MAX as f32;

impl Link {
    /// The [`Self::votes`] of a certain link. Votes are integers, so that their sums do not depend on the threads.
    pub const CERTAIN: f32 = STEPS * STEPS;

    pub fn new(source: usize, target: usize, forward: f32, backward: f32, attested: f32) -> Self {
        let step = |probability: f32| (probability * STEPS + 0.5) as u8;
        Self {
            source: source as u16,
            target: target as u16,
            forward: step(forward),
            backward: step(backward),
            attested: step(attested),
        }
    }

    /// The probability that the target unit comes from the source unit.
    pub fn forward(&self) -> f32 {
        f32::from(self.forward) / STEPS
    }

    /// The probability that the source unit comes from the target unit.
    pub fn backward(&self) -> f32 {
        f32::from(self.backward) / STEPS
    }

    /// From 0 to 1: how far other pairs, spelling or meaning bear the link out, rather than position alone.
    pub fn attested(&self) -> f32 {
        f32::from(self.attested) / STEPS
    }

    /// How far both directions agree on the link.
    pub fn votes(&self) -> u64 {
        u64::from(self.forward) * u64::from(self.backward)
    }
}
