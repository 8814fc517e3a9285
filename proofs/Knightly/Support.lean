import Knightly.Geometry

/-! # Moves are counted by the number of axes that they use -/

namespace Knightly

variable {L : List Nat} {w : Nat → Nat} {piece : Piece} {c : Nat → Nat}

/-- The piece minds neither the order of the axes nor those along which it does not move. -/
def Isotropic (piece : Piece) : Prop :=
  ∀ t u : List Nat, (t.filter (· ≠ 0)).Perm (u.filter (· ≠ 0)) → (piece t ↔ piece u)

theorem Isotropic.cons (h : Isotropic piece) (g : Nat) : Isotropic fun t => piece (g :: t) :=
  fun t u perm => h _ _ (by simp only [List.filter_cons]; split; exact perm.cons g; exact perm)

/-- Σ C(d,s)·c(s), by Pascal's rule. -/
def pascal : (d : Nat) → (c : Nat → Nat) → Nat
  | 0, c => c 0
  | d + 1, c => pascal d c + pascal d fun s => c (s + 1)

theorem pascal_sum (d : Nat) (c : Nat → Nat → Nat) :
    pascal d (fun s => sum L fun g => w g * c g s) = sum L fun g => w g * pascal d (c g) := by
  induction d generalizing c <;> simp only [pascal, Nat.mul_add, sum_add, *]

theorem moves_succ (d : Nat) :
    moves L w (d + 1) piece = sum L fun g => w g * moves L w d fun t => piece (g :: t) := rfl

theorem moves_eq_pascal (h : Isotropic piece) (stay : w 0 = 1) (d : Nat) :
    moves (0 :: L) w d piece = pascal d fun s => moves L w s piece := by
  induction d generalizing piece with
  | zero => rfl
  | succ d ih =>
    have idle : (fun t => piece (0 :: t)) = piece := funext fun t => propext (h _ _ (by simp))
    simp only [pascal, moves_succ, pascal_sum, sum_cons, stay, idle, ih (h.cons _), Nat.one_mul]

theorem binomial_succ (x : Rat) (k : Nat) :
    binomial (x + 1) (k + 1) = binomial x k + binomial x (k + 1) := by
  have ne (k : Nat) : (k : Rat) + 1 ≠ 0 := by have := @Rat.natCast_nonneg k; grind
  have lower : binomial (x + 1) (k + 1) = binomial x k * (x + 1) / (k + 1) := by
    induction k with
    | zero => simp only [binomial]; grind
    | succ k ih =>
      rw [binomial, ih, binomial, Rat.natCast_add]
      simp only [Rat.div_def]
      grind
  have := ne k
  rw [lower, binomial]
  grind

theorem binomial_zero (k : Nat) : binomial 0 (k + 1) = 0 := by
  induction k <;> rw [binomial] <;> grind

/-- The sum of c(s)·C(x,s) over all s below the bound. -/
def binomialSum (x : Rat) (c : Nat → Nat) : (bound : Nat) → Rat
  | 0 => 0
  | s + 1 => binomialSum x c s + c s * binomial x s

theorem binomialSum_succ (x : Rat) (c : Nat → Nat) (k : Nat) :
    binomialSum (x + 1) c (k + 1) = binomialSum x c (k + 1) + binomialSum x (fun s => c (s + 1)) k := by
  induction k with
  | zero => simp [binomialSum, binomial, Rat.add_zero]
  | succ k ih =>
    rw [binomialSum, ih, binomial_succ]
    simp only [binomialSum]
    grind

theorem pascal_eq {d bound : Nat} (vanishes : ∀ s, bound < s → s ≤ d → c s = 0) :
    pascal d c = binomialSum d c (bound + 1) := by
  induction d generalizing c bound with
  | zero =>
    clear vanishes
    induction bound with
    | zero => simp [pascal, binomialSum, binomial, Rat.zero_add]
    | succ k ih => rw [binomialSum, ← ih]; simp [binomial_zero, Rat.add_zero]
  | succ d ih =>
    have shifted := @ih (fun s => c (s + 1)) (bound - 1) fun s _ _ => vanishes _ (by omega) (by omega)
    rw [pascal, Rat.natCast_add, shifted, ih fun s lt _ => vanishes s lt (by omega), Rat.natCast_add]
    refine .trans ?_ (binomialSum_succ d c bound).symm
    cases bound with
    | zero => simp [binomialSum, vanishes 1, Rat.add_zero]
    | succ k => rfl

theorem moves_by_support (h : Isotropic piece) (stay : w 0 = 1) {d bound : Nat}
    (vanishes : ∀ s, bound < s → s ≤ d → moves L w s piece = 0) :
    moves (0 :: L) w d piece = binomialSum d (fun s => moves L w s piece) (bound + 1) := by
  rw [moves_eq_pascal h stay, pascal_eq vanishes]

end Knightly
