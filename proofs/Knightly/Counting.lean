import Knightly.Definitions

/-! # Finite sums, and the rules of sum and product -/

namespace Knightly

variable {α : Type} {l : List α} {f f' : α → Nat} {P Q : α → Prop} {m k : Nat}

open Classical in
/-- The Iverson bracket. -/
noncomputable def one (p : Prop) : Nat := if p then 1 else 0

theorem one_pos {p : Prop} (h : p) : one p = 1 := if_pos h

theorem one_neg {p : Prop} (h : ¬p) : one p = 0 := if_neg h

theorem one_eq (p : Prop) [Decidable p] : one p = if p then 1 else 0 := by
  split <;> simp [one_pos, one_neg, *]

theorem one_and (p q : Prop) : one (p ∧ q) = one p * one q := by
  by_cases p <;> simp [one_pos, one_neg, *]

def sum (l : List α) (f : α → Nat) : Nat := (l.map f).sum

@[simp] theorem sum_nil : sum [] f = 0 := rfl

@[simp] theorem sum_cons {a : α} : sum (a :: l) f = f a + sum l f := rfl

theorem sum_le (h : ∀ a ∈ l, f a ≤ f' a) : sum l f ≤ sum l f' := by
  induction l with
  | nil => simp
  | cons a l ih => exact Nat.add_le_add (h a (by simp)) (ih fun b hb => h b (by simp [hb]))

theorem sum_congr (h : ∀ a ∈ l, f a = f' a) : sum l f = sum l f' :=
  congrArg List.sum (List.map_congr_left h)

theorem sum_add : sum l (fun a => f a + f' a) = sum l f + sum l f' := by
  induction l <;> simp <;> omega

theorem sum_mul (c : Nat) : sum l (fun a => c * f a) = c * sum l f := by
  induction l <;> simp [Nat.mul_add, *]

theorem sum_zero (h : ∀ a ∈ l, f a = 0) : sum l f = 0 := by
  induction l <;> simp_all

theorem sum_single {a : α} (nodup : l.Nodup) (ha : a ∈ l) (h : ∀ b ∈ l, b ≠ a → f b = 0) :
    sum l f = f a := by
  induction l with
  | nil => simp at ha
  | cons b l ih =>
    by_cases b = a
    · have : sum l f = 0 := sum_zero (by grind)
      simp [*]
    · rw [sum_cons, ih] <;> grind

namespace HasCount

theorem unique (hm : HasCount P m) (hk : HasCount P k) : m = k := by
  obtain ⟨l, nodup, mem, rfl⟩ := hm
  obtain ⟨l', nodup', mem', rfl⟩ := hk
  exact ((List.perm_ext_iff_of_nodup nodup nodup').2 fun a => by rw [mem, mem']).length_eq

theorem congr (h : HasCount P k) (same : ∀ a, P a ↔ Q a) : HasCount Q k := by
  simpa only [HasCount, same] using h

theorem empty (h : ∀ a, ¬P a) : HasCount P 0 := ⟨[], by simp [h]⟩

theorem single (a : α) (p : Prop) (h : ∀ b, P b ↔ b = a ∧ p) : HasCount P (one p) := by
  by_cases hp : p
  · exact ⟨[a], by simp [h, hp, one_pos]⟩
  · exact ⟨[], by simp [h, hp, one_neg]⟩

theorem or (hP : HasCount P m) (hQ : HasCount Q k) (apart : ∀ a, P a → ¬Q a) :
    HasCount (fun a => P a ∨ Q a) (m + k) := by
  obtain ⟨l, nodup, mem, rfl⟩ := hP
  obtain ⟨l', nodup', mem', rfl⟩ := hQ
  exact ⟨l ++ l', List.nodup_append.2 ⟨nodup, nodup', by grind⟩, by simp [mem, mem'], by simp⟩

theorem union {β : Type} {R : α → β → Prop} (nodup : l.Nodup) (h : ∀ a ∈ l, HasCount (R a) (f a))
    (apart : ∀ a a' b, R a b → R a' b → a = a') : HasCount (fun b => ∃ a ∈ l, R a b) (sum l f) := by
  induction l with
  | nil => exact empty (by simp)
  | cons a l ih =>
    rw [List.nodup_cons] at nodup
    refine ((h a (by simp)).or (ih nodup.2 fun b hb => h b (by simp [hb])) ?_).congr (by simp)
    exact fun b hb ⟨a', mem, hb'⟩ => nodup.1 (apart a a' b hb hb' ▸ mem)

theorem image {β : Type} (g : α → β) (h : HasCount P k) (injective : ∀ a b, g a = g b → a = b) :
    HasCount (fun b => ∃ a, P a ∧ g a = b) k := by
  obtain ⟨l, nodup, mem, rfl⟩ := h
  exact ⟨l.map g, nodup.map g fun a b ne eq => ne (injective a b eq), by simp [mem], by simp⟩

/-- Lists, counted by their first entry. -/
theorem cons {R : α → List α → Prop} (nodup : l.Nodup) (h : ∀ a ∈ l, HasCount (R a) (f a)) :
    HasCount (fun list => ∃ a ∈ l, ∃ t, R a t ∧ a :: t = list) (sum l f) :=
  union nodup (fun a ha => (h a ha).image (a :: ·) (by simp)) (by grind)

theorem product {R : List α → Prop} (heads : HasCount P m) (tails : HasCount R k) :
    HasCount (fun list => ∃ a, P a ∧ ∃ t, R t ∧ a :: t = list) (m * k) := by
  obtain ⟨l, nodup, mem, rfl⟩ := heads
  simpa [mem, sum, List.map_const'] using cons nodup fun _ _ => tails

end HasCount

end Knightly
