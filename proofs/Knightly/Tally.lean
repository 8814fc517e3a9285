import Knightly.Counting

/-! # Weighted sums over lists of gaps -/

namespace Knightly

/-- The sum of `f` over the lists of gaps from `L`. Each axis has a function that says in how many
ways it offers each gap. -/
def tally (L : List Nat) : List (Nat → Nat) → (List Nat → Nat) → Nat
  | [], f => f []
  | w :: ws, f => sum L fun g => w g * tally L ws fun t => f (g :: t)

variable {L : List Nat} {ws : List (Nat → Nat)} {f f' : List Nat → Nat}

theorem tally_le (h : ∀ t, t.length = ws.length → (∀ g ∈ t, g ∈ L) → f t ≤ f' t) :
    tally L ws f ≤ tally L ws f' := by
  induction ws generalizing f f' with
  | nil => exact h [] rfl (by simp)
  | cons w ws ih =>
    exact sum_le fun g hg => Nat.mul_le_mul_left _ <| ih fun t length mem =>
      h _ (by simp [length]) (List.forall_mem_cons.2 ⟨hg, mem⟩)

theorem tally_congr (h : ∀ t, t.length = ws.length → (∀ g ∈ t, g ∈ L) → f t = f' t) :
    tally L ws f = tally L ws f' :=
  Nat.le_antisymm (tally_le fun t a b => Nat.le_of_eq (h t a b))
    (tally_le fun t a b => Nat.le_of_eq (h t a b).symm)

theorem tally_add : tally L ws (fun t => f t + f' t) = tally L ws f + tally L ws f' := by
  induction ws generalizing f f' <;> simp only [tally, Nat.mul_add, sum_add, *]

theorem tally_mul (c : Nat) : tally L ws (fun t => c * f t) = c * tally L ws f := by
  induction ws generalizing f <;> simp only [tally, Nat.mul_left_comm _ c, sum_mul, *]

theorem tally_zero (h : ∀ t, t.length = ws.length → (∀ g ∈ t, g ∈ L) → f t = 0) :
    tally L ws f = 0 := by
  rw [tally_congr (f' := fun t => 0 * f t) (by simpa using h), tally_mul, Nat.zero_mul]

/-- A product over the axes sums to a power. -/
theorem tally_pow (h : Nat → Nat) {m : Nat} (nil : f [] = 1) (cons : ∀ g t, f (g :: t) = h g * f t)
    (each : ∀ w ∈ ws, sum L (fun g => w g * h g) = m) : tally L ws f = m ^ ws.length := by
  induction ws with
  | nil => exact nil
  | cons w ws ih =>
    rw [List.forall_mem_cons] at each
    simp only [tally, cons, tally_mul, ih each.2, List.length_cons, Nat.pow_succ]
    rw [← each.1, ← sum_mul]
    exact sum_congr fun _ _ => by ac_rfl

theorem tally_all (P : Nat → Prop) {m : Nat} (each : ∀ w ∈ ws, sum L (fun g => w g * one (P g)) = m) :
    tally L ws (fun t => one (∀ g ∈ t, P g)) = m ^ ws.length :=
  tally_pow _ (one_pos (by simp)) (fun _ _ => by rw [List.forall_mem_cons, one_and]) each

theorem tally_mono {ι : Type} {x : List ι} {u v : ι → Nat → Nat}
    (h : ∀ a ∈ x, ∀ g ∈ L, u a g ≤ v a g) : tally L (x.map u) f ≤ tally L (x.map v) f := by
  induction x generalizing f with
  | nil => exact Nat.le_refl _
  | cons a x ih =>
    rw [List.forall_mem_cons] at h
    exact sum_le fun g hg => Nat.mul_le_mul (h.1 g hg) (ih h.2)

/-- `tally` of the moves of a piece, on `d` axes that are alike. -/
noncomputable def moves (L : List Nat) (w : Nat → Nat) (d : Nat) (piece : Piece) : Nat :=
  tally L (List.replicate d w) fun t => one (piece t)

end Knightly
