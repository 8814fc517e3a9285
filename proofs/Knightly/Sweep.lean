import Knightly.Counting

/-! # The sweep over attacked squares counts the independent sets of any graph -/

namespace Knightly

variable {V : Type} [DecidableEq V] (attacks : V → V → Bool)

/-- The coefficient of q^k in F(state) = F(skip) + q·F(place). The state is the set of coming squares
that are attacked, and nothing else about the past is kept. -/
def sweep : (coming attacked : List V) → (k : Nat) → Nat
  | [], _, k => if k = 0 then 1 else 0
  | v :: coming, attacked, k =>
    sweep coming (coming.filter (· ∈ attacked)) k +
      if v ∈ attacked ∨ k = 0 then 0
      else sweep coming (coming.filter fun u => u ∈ attacked ∨ attacks v u) (k - 1)

/-- What the sweep counts from any state. -/
theorem count_sweep {coming : List V} (nodup : coming.Nodup) (attacked : List V) (k : Nat) :
    HasCount (fun set : List V => set.Sublist coming ∧ set.length = k ∧ (∀ v ∈ set, v ∉ attacked) ∧
      set.Pairwise (attacks · · = false)) (sweep attacks coming attacked k) := by
  induction coming generalizing attacked k with
  | nil =>
    rw [sweep, ← one_eq]
    exact .single [] _ fun set => by cases set <;> simp [eq_comm (a := k)]
  | cons v coming ih =>
    rw [List.nodup_cons] at nodup
    have forget (p : V → Bool) (k : Nat) := (ih nodup.2 (coming.filter p) k).congr fun set =>
      and_congr_right fun sublist => and_congr_right' <| and_congr_left' <|
        forall_congr' fun u => imp_congr_right (c := p u = false) fun mem => by simp [sublist.subset mem]
    have skip := forget (· ∈ attacked) k
    have place := (forget (fun u => u ∈ attacked ∨ attacks v u) (k - 1)).image (v :: ·) (by simp)
    simp only [sweep, List.sublist_cons_iff, or_and_right]
    refine .or (skip.congr (by simp)) ?_ ?_
    · split
      · refine .empty fun set ⟨⟨rest, eq, _⟩, length, free, _⟩ => ?_
        subst eq length
        simp_all
      · rename_i open_square
        refine place.congr fun set => ⟨?_, ?_⟩
        · rintro ⟨rest, ⟨sublist, length, free, peace⟩, rfl⟩
          exact ⟨⟨rest, rfl, sublist⟩, by simp; omega, by simp_all, by simp_all⟩
        · rintro ⟨⟨rest, rfl, sublist⟩, rfl, free, peace⟩
          exact ⟨rest, by simp_all, rfl⟩
    · exact fun set skipped ⟨⟨_, placed, _⟩, _⟩ => nodup.1 (skipped.1.subset (by simp [placed]))

/-- From the empty state, the sweep counts the sets of `k` vertices of which no two are adjacent. A set
is written as a sublist of the vertices, which names each set once. -/
theorem sweep_counts_independent_sets {vertices : List V} (nodup : vertices.Nodup)
    (symmetric : ∀ u v, attacks u v = attacks v u) (k : Nat) :
    HasCount (fun set : List V => set.Sublist vertices ∧ set.length = k ∧
      ∀ u ∈ set, ∀ v ∈ set, u ≠ v → attacks u v = false) (sweep attacks vertices [] k) := by
  have peace (set : List V) (nodup : set.Nodup) : set.Pairwise (attacks · · = false) ↔
      ∀ u ∈ set, ∀ v ∈ set, u ≠ v → attacks u v = false := by
    induction set with
    | nil => simp
    | cons v set ih =>
      rw [List.nodup_cons] at nodup
      simp only [List.pairwise_cons, ih nodup.2, List.forall_mem_cons]
      clear ih
      grind
  exact (count_sweep attacks nodup [] k).congr fun set =>
    and_congr_right fun sublist => by simp [peace set (sublist.nodup nodup)]

end Knightly
