import Knightly.Tally

/-! # The squares that a piece reaches are counted by a tally -/

namespace Knightly

variable {axis : Int → Prop} {L : List Nat} {piece : Piece} {x : Square} {d : Nat} {w : Nat → Nat}

/-- How many coordinates of the axis lie at the gap `g` from `a`. -/
noncomputable def steps (axis : Int → Prop) (a : Int) (g : Nat) : Nat :=
  if g = 0 then 1 else one (axis (a - g)) + one (axis (a + g))

theorem steps_side (n a : Int) (g : Nat) : steps (side n) a g = if g = 0 then 1 else
    (if 0 ≤ a - g ∧ a - g < n then 1 else 0) + (if 0 ≤ a + g ∧ a + g < n then 1 else 0) := by
  simp only [steps, side, one_eq]

theorem steps_infinite (a : Int) (g : Nat) : steps infinite a g = if g = 0 then 1 else 2 := by
  simp [steps, infinite, one_pos]

theorem count_steps {a : Int} (ha : axis a) (g : Nat) :
    HasCount (fun b => axis b ∧ (b - a).natAbs = g) (steps axis a g) := by
  unfold steps
  split
  · exact ⟨[a], by simp, by grind, rfl⟩
  · have each (c : Int) := HasCount.single c (axis c) fun _ => Iff.rfl
    exact ((each (a - g)).or (each (a + g)) (by omega)).congr (by grind)

theorem count_gaps (nodup : L.Nodup) (hx : ∀ a ∈ x, axis a) (piece : Piece) :
    HasCount (fun y => cube axis x.length y ∧ (∀ g ∈ gaps x y, g ∈ L) ∧ piece (gaps x y))
      (tally L (x.map (steps axis)) fun t => one (piece t)) := by
  induction x generalizing piece with
  | nil => exact .single [] _ fun y => by cases y <;> simp [cube, gaps]
  | cons a x ih =>
    rw [List.forall_mem_cons] at hx
    have each g := (count_steps hx.1 g).product (ih hx.2 fun t => piece (g :: t))
    refine (HasCount.union nodup (fun g _ => each g) ?_).congr fun y => ⟨?_, ?_⟩
    · rintro _ _ _ ⟨_, ⟨_, rfl⟩, _, _, rfl⟩ ⟨_, ⟨_, rfl⟩, _, _, ⟨⟩⟩
      rfl
    · rintro ⟨_, hg, b, ⟨hb, rfl⟩, t, ⟨ht, mem, move⟩, rfl⟩
      exact ⟨⟨by simp [ht.1], List.forall_mem_cons.2 ⟨hb, ht.2⟩⟩, List.forall_mem_cons.2 ⟨hg, mem⟩, move⟩
    · match y with
      | [] => simp [cube]
      | b :: t =>
        intro ⟨⟨length, hy⟩, mem, move⟩
        have hy := List.forall_mem_cons.1 hy
        have mem := List.forall_mem_cons.1 mem
        exact ⟨_, mem.1, b, ⟨hy.1, rfl⟩, t, ⟨⟨by simpa using length, hy.2⟩, mem.2, move⟩, rfl⟩

theorem mobility_tally (nodup : L.Nodup) (hx : cube axis d x)
    (uses : ∀ y, cube axis d y → piece (gaps x y) → ∀ g ∈ gaps x y, g ∈ L) :
    Mobility (cube axis d) piece x (tally L (x.map (steps axis)) fun t => one (piece t)) :=
  ⟨hx, _, (hx.1 ▸ count_gaps nodup hx.2 piece).congr fun y =>
    ⟨fun h => ⟨h.1, h.2.2⟩, fun h => ⟨h.1, uses y h.1 h.2, h.2⟩⟩, rfl⟩

theorem cube_replicate {a : Int} (ha : axis a) (d : Nat) : cube axis d (List.replicate d a) :=
  ⟨by simp, fun _ mem => List.eq_of_mem_replicate mem ▸ ha⟩

theorem Mobility.cast {board : Square → Prop} {u v : Rat} (h : Mobility board piece x u)
    (same : u = v) : Mobility board piece x v := same ▸ h

theorem BestMobility.cast {board : Square → Prop} {u v : Rat} (h : BestMobility board piece u)
    (same : u = v) : BestMobility board piece v := same ▸ h

/-- The gaps that occur along a side of length n + 1. -/
def allGaps (n : Nat) : List Nat := 0 :: List.range' 1 n

theorem nodup_allGaps (n : Nat) : (allGaps n).Nodup := by simp [allGaps, List.nodup_range']

/-- `L` lists, once each, every gap that a move of the piece can have. -/
def Uses (piece : Piece) (L : List Nat) : Prop := L.Nodup ∧ ∀ t, piece t → ∀ g ∈ t, g ∈ L

/-- The mobility at a square whose coordinates all offer the gap `g` in `w g` ways. -/
theorem Uses.mobility (uses : Uses piece L) (hx : cube axis d x)
    (offers : ∀ a ∈ x, ∀ g ∈ L, steps axis a g = w g) :
    Mobility (cube axis d) piece x (moves L w d piece) := by
  refine (mobility_tally uses.1 hx fun _ _ => uses.2 _).cast (congrArg _ ?_)
  rw [moves, ← hx.1, ← List.map_const']
  exact Nat.le_antisymm (tally_mono fun a ha g hg => Nat.le_of_eq (offers a ha g hg))
    (tally_mono fun a ha g hg => Nat.le_of_eq (offers a ha g hg).symm)

/-- If no coordinate offers any gap in more ways than `a` does, no square beats (a, …, a). -/
theorem Uses.best (uses : Uses piece L) {a : Int} (ha : axis a)
    (offers : ∀ g ∈ L, steps axis a g = w g) (most : ∀ b, axis b → ∀ g ∈ L, steps axis b g ≤ w g) :
    BestMobility (cube axis d) piece (moves L w d piece) := by
  refine ⟨⟨_, uses.mobility (cube_replicate ha d) fun _ mem => List.eq_of_mem_replicate mem ▸ offers⟩,
    fun x hx => ⟨_, mobility_tally uses.1 hx fun _ _ => uses.2 _, Rat.natCast_le_natCast.2 ?_⟩⟩
  rw [moves, ← hx.1, ← List.map_const']
  exact tally_mono fun b hb => most b (hx.2 b hb)

end Knightly
