import Knightly.Geometry

/-! # The rook and the hyperrook, which are as mobile on one square as on any other -/

namespace Knightly

variable {n d : Nat} {x : Square} {piece : Piece}

theorem sum_steps {a : Int} (ha : side (n + 1) a) {f : Nat → Nat} {c : Nat} (flat : ∀ g, g ≠ 0 → f g = c) :
    sum (allGaps n) (fun g => steps (side (n + 1)) a g * f g) = f 0 + n * c := by
  have upTo (k : Nat) : sum (List.range' 1 k) (steps (side (n + 1)) a) = min a k + min (n - a) k := by
    unfold side at ha
    induction k with
    | zero => simp; omega
    | succ k ih =>
      simp only [sum, List.range'_concat, List.map_append, List.sum_append] at ih ⊢
      simp only [List.map, List.sum_cons, List.sum_nil, steps_side]
      grind
  have others : sum (List.range' 1 n) (steps (side (n + 1)) a) = n := by
    have := upTo n
    unfold side at ha
    omega
  rw [allGaps, sum_cons, sum_congr (f' := fun g => c * steps (side (n + 1)) a g), sum_mul, others]
  · simp [steps, Nat.mul_comm]
  · exact fun g mem => by rw [flat g (by grind), Nat.mul_comm]

theorem gaps_within {y : Square} (hx : ∀ a ∈ x, side (n + 1) a) (hy : ∀ b ∈ y, side (n + 1) b) :
    ∀ g ∈ gaps x y, g ∈ allGaps n := by
  intro g mem
  obtain ⟨i, lt, rfl⟩ := List.getElem_of_mem mem
  have : i < x.length ∧ i < y.length := by simpa [gaps, Nat.lt_min] using lt
  have ha := hx x[i] (List.getElem_mem _)
  have hb := hy y[i] (List.getElem_mem _)
  simp only [gaps, List.getElem_zipWith, allGaps, side, List.mem_cons, List.mem_range'_1] at ha hb ⊢
  omega

/-- The number of squares of (n + 1)^d whose gaps from `x` satisfy `piece`. -/
noncomputable def reached (n : Nat) (x : Square) (piece : Piece) : Nat :=
  tally (allGaps n) (x.map (steps (side (n + 1)))) fun t => one (piece t)

theorem mobility_reached (hx : cube (side (n + 1)) d x) :
    Mobility (cube (side (n + 1)) d) piece x (reached n x piece) :=
  mobility_tally (nodup_allGaps n) hx fun _ hy _ => gaps_within hx.2 hy.2

theorem reached_all (hx : ∀ a ∈ x, side (n + 1) a) (P : Nat → Prop) (c : Nat)
    (flat : ∀ g, g ≠ 0 → one (P g) = c) :
    reached n x (fun t => ∀ g ∈ t, P g) = (one (P 0) + n * c) ^ x.length := by
  rw [reached, tally_all P (List.forall_mem_map.2 fun a ha => sum_steps (hx a ha) flat), List.length_map]

theorem reached_itself (hx : ∀ a ∈ x, side (n + 1) a) : reached n x (fun t => ∀ g ∈ t, g = 0) = 1 := by
  simpa [one_pos] using reached_all hx (· = 0) 0 fun _ => one_neg

theorem reached_rook (hx : ∀ a ∈ x, side (n + 1) a) : reached n x rook = n * x.length := by
  induction x with
  | nil => exact one_neg (by simp [rook])
  | cons a x ih =>
    rw [List.forall_mem_cons] at hx
    refine (sum_steps (f := fun g => reached n x fun t => rook (g :: t)) (c := 1) hx.1 fun g ne => ?_).trans ?_
    · simpa [rook, ne] using reached_itself hx.2
    · simp [Nat.mul_add, ← ih hx.2, reached, rook]

/-- Any square is `x` itself, or differs from it everywhere, or is a move of the hyperrook away. -/
theorem reached_hyperrook (hx : ∀ a ∈ x, side (n + 1) a) (positive : 1 ≤ x.length) :
    reached n x hyperrook + n ^ x.length + 1 = (n + 1) ^ x.length := by
  have all := reached_all hx (fun _ => True) 1 fun _ _ => one_pos trivial
  have apart := reached_all hx (· ≠ 0) 1 fun _ => one_pos
  have parts : reached n x hyperrook + reached n x (fun t => ∀ g ∈ t, g ≠ 0) +
      reached n x (fun t => ∀ g ∈ t, g = 0) = reached n x fun t => ∀ g ∈ t, True := by
    simp only [reached, ← tally_add]
    refine tally_congr fun t length _ => ?_
    obtain ⟨g, mem⟩ := List.exists_mem_of_length_pos (l := t) (by simp at length; omega)
    have apart : (∀ g ∈ t, g ≠ 0) ↔ 0 ∉ t := by grind
    have moved : (∃ g ∈ t, g ≠ 0) ↔ ¬∀ g ∈ t, g = 0 := by simp
    rw [hyperrook, apart, moved, one_pos fun _ _ => trivial]
    by_cases itself : ∀ g ∈ t, g = 0
    · simp [eq_true itself, itself g mem ▸ mem, one_eq]
    · by_cases stays : 0 ∈ t <;> simp [eq_false itself, one_eq, stays]
  rw [all, apart, reached_itself hx] at parts
  simpa [one_eq, Nat.add_comm 1 n] using parts

theorem side_succ {n : Int} (hn : 1 ≤ n) : ∃ m : Nat, n = m + 1 := ⟨(n - 1).toNat, by omega⟩

theorem rook_mobility {n : Int} (hn : 1 ≤ n) (hx : cube (side n) d x) :
    Mobility (cube (side n) d) rook x ((n - 1) * d) := by
  obtain ⟨m, rfl⟩ := side_succ hn
  refine (mobility_reached hx).cast ?_
  rw [reached_rook hx.2, hx.1]
  simp [Rat.intCast_natCast, Rat.add_sub_cancel]

/-- `all` and `others` are n and n − 1, written as the caller likes. -/
theorem hyperrook_mobility {n : Int} (all others : Rat) (bases : all = n ∧ others = n - 1) (hn : 1 ≤ n)
    (hd : 1 ≤ d) (hx : cube (side n) d x) :
    Mobility (cube (side n) d) hyperrook x (all ^ d - others ^ d - 1) := by
  obtain ⟨rfl, rfl⟩ := bases
  obtain ⟨m, rfl⟩ := side_succ hn
  refine (mobility_reached hx).cast ?_
  have parts := congrArg (Nat.cast (R := Rat)) (reached_hyperrook hx.2 (hx.1 ▸ hd))
  simp [Rat.intCast_natCast, Rat.add_sub_cancel, hx.1] at parts ⊢
  grind

theorem best_of_constant {n : Int} {value : Rat} (hn : 1 ≤ n)
    (h : ∀ {x}, cube (side n) d x → Mobility (cube (side n) d) piece x value) :
    BestMobility (cube (side n) d) piece value :=
  ⟨⟨_, h (cube_replicate (a := 0) ⟨by omega, by omega⟩ d)⟩, fun _ hx => ⟨_, h hx, Rat.le_refl⟩⟩

end Knightly
