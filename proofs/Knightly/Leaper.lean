import Knightly.Support

/-! # The jumps of a leaper: a multinomial coefficient -/

namespace Knightly

variable {L lengths : List Nat} {w : Nat → Nat}

theorem isotropic_leaper (lengths : List Nat) : Isotropic (leaper lengths) :=
  fun _ _ perm => ⟨perm.symm.trans, perm.trans⟩

theorem leaper_iff {t : List Nat} (positive : 0 ∉ t) : leaper lengths t ↔ t.Perm lengths := by
  rw [leaper, List.filter_eq_self.2 (by grind)]

theorem leaper_gaps {t : List Nat} (move : leaper lengths t) : ∀ g ∈ t, g ∈ 0 :: lengths := fun g mem =>
  List.mem_cons.2 <| Decidable.or_iff_not_imp_left.2 fun ne => move.mem_iff.1 (by simp [mem, ne])

/-- Count the lists with one `g` marked in two ways: by the list, and by the place of the mark. -/
theorem tally_marked {g : Nat} (nodup : L.Nodup) (mem : g ∈ L) (s : Nat) (f : List Nat → Nat)
    (symmetric : ∀ t u, t.Perm u → f t = f u) :
    tally L (.replicate (s + 1) w) (fun t => t.count g * f t) =
      (s + 1) * (w g * tally L (.replicate s w) fun t => f (g :: t)) := by
  have first (c : Nat → Nat) : sum L (fun h => w h * ((if h == g then 1 else 0) * c h)) = w g * c g := by
    rw [sum_single nodup mem] <;> simp +contextual
  induction s generalizing f with
  | zero => simpa only [List.replicate, tally, List.count_cons, List.count_nil, Nat.zero_add, Nat.one_mul]
      using first fun h => f [h]
  | succ s ih =>
    have later h := ih (fun t => f (h :: t)) fun t u perm => symmetric _ _ (perm.cons h)
    simp only [fun h t => symmetric _ _ (.swap g h t)] at later
    rw [List.replicate_succ, tally]
    simp only [List.count_cons, Nat.add_mul _ (ite _ _ _), tally_add, tally_mul, later, Nat.mul_add, sum_add]
    rw [first, Nat.add_mul (s + 1), Nat.one_mul]
    congr 1
    simp only [List.replicate_succ, tally, Nat.mul_left_comm (w _) (s + 1), sum_mul]
    rw [← sum_mul (w g)]
    exact congrArg _ (sum_congr fun _ _ => Nat.mul_left_comm ..)

/-- The orders of `lengths`, times the ways to take each of them. -/
def arrangements (w : Nat → Nat) : (lengths : List Nat) → Nat
  | [] => 1
  | g :: rest => (rest.length + 1) * (w g * arrangements w rest) / (rest.count g + 1)

theorem tally_perm (nodup : L.Nodup) (mem : ∀ g ∈ lengths, g ∈ L) :
    tally L (.replicate lengths.length w) (fun t => one (t.Perm lengths)) = arrangements w lengths := by
  induction lengths with
  | nil => exact one_pos .nil
  | cons g rest ih =>
    rw [List.forall_mem_cons] at mem
    have marked := tally_marked (w := w) nodup mem.1 rest.length (fun t => one (t.Perm (g :: rest)))
      fun _ _ perm => congrArg one (propext ⟨perm.symm.trans, perm.trans⟩)
    have count (t : List Nat) :
        t.count g * one (t.Perm (g :: rest)) = (rest.count g + 1) * one (t.Perm (g :: rest)) := by
      by_cases perm : t.Perm (g :: rest)
      · rw [perm.count_eq, List.count_cons_self]
      · simp [one_neg perm]
    simp only [count, tally_mul, List.perm_cons, ih mem.2] at marked
    rw [arrangements, ← marked, Nat.mul_div_cancel_left _ (Nat.succ_pos _), List.length_cons]

theorem moves_leaper (nodup : (0 :: L).Nodup) (mem : ∀ g ∈ lengths, g ∈ L) (s : Nat) :
    moves L w s (leaper lengths) = if s = lengths.length then arrangements w lengths else 0 := by
  rw [List.nodup_cons] at nodup
  rw [moves, tally_congr fun t _ within => congrArg one (propext (leaper_iff (nodup.1 ∘ within 0)))]
  split
  · subst s
    exact tally_perm nodup.2 mem
  · exact tally_zero fun t length _ => one_neg fun perm => by have := perm.length_eq; simp_all

end Knightly
