import Knightly.Support

/-! # The jumps of a given squared length: a coefficient of (Σ w(g)·z^(g²))^s

The coefficient is read off as one digit of a large integer, which Lean's kernel computes quickly. -/

namespace Knightly

variable {L : List Nat} {w : Nat → Nat}

theorem sum_squares_filter (t : List Nat) : ((t.filter (· ≠ 0)).map (· ^ 2)).sum = (t.map (· ^ 2)).sum := by
  induction t with
  | nil => rfl
  | cons g t ih => by_cases g = 0 <;> simp_all

theorem isotropic_distance (squared : Nat) : Isotropic (distance squared) := fun t u perm => by
  simp only [distance]
  rw [← sum_squares_filter t, ← sum_squares_filter u, (perm.map _).sum_nat]

theorem distance_bounds {squared : Nat} {t : List Nat} (h : distance squared t) :
    (∀ g ∈ t, g ^ 2 ≤ squared) ∧ (0 ∉ t → t.length ≤ squared) := by
  subst h
  induction t with
  | nil => simp
  | cons g t ih =>
    have := Nat.le_self_pow (n := 2) (by decide) g
    simp only [List.map_cons, List.sum_cons, List.mem_cons, List.length_cons]
    exact ⟨fun h mem => mem.elim (by rintro rfl; omega) fun mem => by have := ih.1 h mem; omega,
      fun positive => by have := ih.2 (positive ∘ .inr); have := positive ∘ .inl; grind⟩

/-- In a base above the number of all terms, a sum of powers has no carries. -/
theorem tally_digit (ws : List (Nat → Nat)) (e : List Nat → Nat) (place base : Nat)
    (large : tally L ws (fun _ => 1) < base) :
    tally L ws (fun t => base ^ e t) / base ^ place % base = tally L ws fun t => one (e t = place) := by
  have positive : 0 < base := by omega
  let low t := if e t < place then base ^ e t else 0
  let high t := if place < e t then base ^ (e t - place - 1) else 0
  have split t : base ^ e t = low t + base ^ place * (one (e t = place) + base * high t) := by
    rcases Nat.lt_trichotomy (e t) place with h | h | h
    · simp [low, high, one_eq, h, Nat.ne_of_lt h, Nat.lt_asymm h]
    · simp [low, high, one_eq, h]
    · simp [low, high, one_eq, h, Nat.ne_of_gt h, Nat.lt_asymm h, ← Nat.pow_succ', ← Nat.pow_add]
      congr 1
      omega
  have low_le : tally L ws (fun t => base * low t) ≤ tally L ws fun _ => base ^ place * 1 :=
    tally_le fun t _ _ => by
      simp only [low, Nat.mul_one]
      split
      · exact Nat.pow_succ' ▸ Nat.pow_le_pow_right positive ‹_›
      · simp
  rw [tally_mul, tally_mul] at low_le
  have low_lt : tally L ws low < base ^ place := Nat.lt_of_mul_lt_mul_left (a := base) <|
    Nat.lt_of_le_of_lt low_le (Nat.mul_comm base _ ▸ Nat.mul_lt_mul_of_pos_left large (Nat.pow_pos positive))
  have digit_lt : tally L ws (fun t => one (e t = place)) < base :=
    Nat.lt_of_le_of_lt (tally_le fun _ _ _ => by rw [one_eq]; split <;> omega) large
  simp only [split, tally_add, tally_mul]
  rw [Nat.add_mul_div_left _ _ (Nat.pow_pos positive), Nat.div_eq_of_lt low_lt, Nat.zero_add,
    Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt digit_lt]

/-- a^s mod m. With the bare recursor, the kernel remembers each power when it comes to the next. -/
noncomputable def powMod (a m s : Nat) : Nat := Nat.rec (1 % m) (fun _ power => power * a % m) s

theorem powMod_eq (a m s : Nat) : powMod a m s = a ^ s % m := by
  induction s with
  | zero => rfl
  | succ s ih => exact (congrArg (· * a % m) ih).trans (Nat.mod_mul_mod ..)

/-- The coefficient of z^squared. A gap that is too long is as good as one that is just too long. -/
noncomputable def splittings (L : List Nat) (w : Nat → Nat) (squared s : Nat) : Nat :=
  let base := (sum L w + 1) ^ squared + 1
  let series := sum L fun g => w g * base ^ min (g ^ 2) (squared + 1)
  if squared < s then 0 else powMod series (base ^ squared * base) s / base ^ squared

theorem moves_distance (positive : 0 ∉ L) (squared s : Nat) :
    moves L w s (distance squared) = splittings L w squared s := by
  unfold splittings
  extract_lets base series
  split
  · exact tally_zero fun t length within => one_neg fun h => by
      have := (distance_bounds h).2 (positive ∘ within 0)
      simp at length
      omega
  · let e (t : List Nat) := (t.map fun g => min (g ^ 2) (squared + 1)).sum
    have capped t : min (e t) (squared + 1) = min (t.map (· ^ 2)).sum (squared + 1) := by
      induction t <;> simp only [e, List.map_cons, List.sum_cons, List.map_nil] at * <;> omega
    have large : tally L (.replicate s w) (fun _ => 1) < base := by
      rw [tally_pow (m := sum L w) (fun _ => 1) rfl (fun _ _ => rfl) (by simp +contextual),
        List.length_replicate]
      exact Nat.lt_succ_of_le (Nat.le_trans (Nat.pow_le_pow_left (Nat.le_succ _) s)
        (Nat.pow_le_pow_right (Nat.succ_pos _) (by omega)))
    have power : tally L (.replicate s w) (fun t => base ^ e t) = series ^ s := by
      rw [tally_pow (fun g => base ^ min (g ^ 2) (squared + 1)) rfl (by simp [e, Nat.pow_add])
        fun _ mem => by rw [List.eq_of_mem_replicate mem], List.length_replicate]
    rw [powMod_eq, Nat.mod_mul_right_div_self, ← power, tally_digit _ e _ _ large]
    exact tally_congr fun t _ _ => congrArg one (propext (by have := capped t; unfold distance; omega))

end Knightly
