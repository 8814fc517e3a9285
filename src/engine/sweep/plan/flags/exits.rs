//! The states that the circuits of a stage lead to, in the form in which they are merged.
//!
//! A circuit changes only the bits that its block touches, and its *ends* are the values that those bits then have. The next
//! block touches some of them. That part of an end is its *foot*, and the rest is its *head*. The ends with one head are a
//! *segment*. Few sets of feet occur, so a segment is a head and the number of a set.

use itertools::Itertools;

use super::states::{Distinct, Reached, Tagged, sort};
use crate::engine::sweep::key::{Key, Mover};

pub struct Segments<const WORDS: usize> {
    /// The bits that the next block touches.
    pub touched: Key<WORDS>,
    pub feet: Distinct<Reached<WORDS>>,
    /// The segments of each circuit. Circuits with the same ends share a list.
    pub lists: Distinct<(Key<WORDS>, u32)>,
}

/// The ends of one circuit.
#[derive(Default)]
pub struct Exit {
    /// The number of their list of segments, and that for their mirror images.
    pub lists: [u32; 2],
    /// The load that reads each image in turn. The ends themselves come in the order of the loads.
    pub image_loads: Vec<u32>,
    pub loads: usize,
}

impl<const WORDS: usize> Segments<WORDS> {
    pub fn new(touched: Key<WORDS>) -> Self {
        Self { touched, feet: Distinct::new(), lists: Distinct::new() }
    }

    /// From sorted ends and their sorted `images`, which are tagged with their fewest pieces.
    pub fn exit(&mut self, ends: &[Tagged<WORDS>], images: &[Tagged<WORDS>]) -> Exit {
        let (touched, mut feet, mut last) = (self.touched, Vec::new(), None);
        let lists = [ends, images].map(|ends| {
            let segments = ends.chunk_by(|a, b| a.0.without(touched) == b.0.without(touched)).map(|own| {
                feet.clear();
                feet.extend(own.iter().map(|&(key, [pieces, _])| (key.within(touched), pieces)));
                let known = last.filter(|&last| self.feet.get(last) == feet);
                (own[0].0.without(touched), *last.insert(known.unwrap_or_else(|| self.feet.number(&feet))))
            });
            self.lists.number(&segments.collect_vec())
        });
        Exit { lists, image_loads: images.iter().map(|&(_, [_, load])| load).collect(), loads: ends.len() }
    }
}

/// The sorted images of `ends`, each tagged with its fewest pieces and its load.
pub fn images<const WORDS: usize>(ends: &[Tagged<WORDS>], mirror: &Mover<WORDS>) -> Vec<Tagged<WORDS>> {
    let image = |(&(key, [pieces, _]), load): (&Tagged<WORDS>, u32)| (mirror.moved(key), [pieces, load]);
    let mut images = ends.iter().zip(0..).map(image).collect_vec();
    sort(&mut images);
    images
}
