"""Assignment 3: the growth function and Sauer's lemma. The handout has the definitions and proofs.

A labeling of m points is a tuple of m zeros and ones. Points are numbered from 0.
A class on m points comes as a list of labelings, in which one may repeat, and then counts once.
A class that you return is a set of labelings, or a list in any order that has each of them once.

A point of the plane is a pair (x, y). The box ((a1, b1), (a2, b2)) holds the points with
a1 <= x <= b1 and a2 <= y <= b2. Numbers are ints or Fractions; keep them exact.

With the next line, doctest accepts the examples in any container or type of number. It skips those
that have several right answers.

>>> from pacgrade.kit.examples import compare_by_value; compare_by_value()
"""

from fractions import Fraction

VARIANT = "textbook"

Number = int | Fraction
Point = tuple[Number, Number]

Labeling = tuple[int, ...]
Indices = tuple[int, ...]


def phi(v: int, m: int) -> int:
    """Sauer's bound, exactly: the sum of C(m, k) over k = 0, 1, ..., v.

    For v = -1 the sum is empty. Recursion by Pascal's rule is too slow without a cache.

    >>> phi(2, 4)
    11

    The checks use:
    - v from -1 to 100
    - m from 0 to 100
    - inputs with v = 0; v = m; v above m
    """
    raise NotImplementedError


def phi_bound(v: int, m: int) -> float | None:
    """The float (e m / v)^v if m >= v >= 1, where it is proved to bound phi(v, m), and else None.

    >>> phi_bound(2, 4)
    29.556224395722598

    The checks use:
    - v from -1 to 100
    - m from 0 to 100
    - inputs with v = 0; v = m; v above m
    """
    raise NotImplementedError


def labelings(points: list[Point]) -> set[Labeling]:
    """The class of all labelings that boxes, the empty one included, give to the points.

    An empty list of points has one labeling, (). There are too many points to try every subset,
    but few enough different values of x and of y to try every box with its sides at those.

    >>> labelings([(0, 0), (1, 2), (0, 0)])
    {(0, 0, 0), (0, 1, 0), (1, 0, 1), (1, 1, 1)}

    The checks use:
    - the number of points from 0 to 24
    - the number of different values of x, or of y, from 1 to 12
    - x and y from -10^30 to 10^30
    - inputs with points in any order; repeated points; ties in x or y; ints and Fractions that
      floats cannot tell apart
    """
    raise NotImplementedError


def vc_dimension(H: list[Labeling]) -> tuple[int, Indices | None]:
    """The VC dimension v of the class, and the numbers of any v points that it shatters.

    The empty class shatters nothing, not even the empty set: return (-1, None).

    >>> vc_dimension([(0, 0, 1), (0, 1, 1), (0, 1, 1)])  # doctest: +SKIP
    (1, (1,))

    The checks use:
    - the number of points from 0 to 10
    - the number of labelings in H from 0 to 70
    - inputs with repeated labelings; just one labeling; every possible labeling
    """
    raise NotImplementedError


def sauer_split(H: list[Labeling]) -> tuple[set[Labeling], set[Labeling]]:
    """The classes (H1, H2) of the induction step, for a class on m >= 1 points.

    The pivot is the last point. Delete its label from each labeling. H1 has every shorter
    labeling that arises. H2 has those that arise both with 0 at the pivot and with 1 there.
    If H is empty, so are both.

    >>> sauer_split([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)])
    ({(0, 0), (0, 1), (1, 0)}, {(0, 0)})

    The checks use:
    - the number of points from 1 to 70
    - the number of labelings in H from 0 to 150
    - inputs with repeated labelings
    """
    raise NotImplementedError


def lift(H: list[Labeling], H2: list[Labeling], S: Indices) -> tuple[Indices, list[Labeling]]:
    """From a set S that H2 shatters, a set T that H shatters, and labelings that prove it.

    H is a class on m >= 1 points. H2 is a class on the first m - 1 of them: it has the labelings
    that H continues both with 0 and with 1 at the last point, the pivot. T is S together with the
    pivot. Return (T, chosen), where chosen has exactly one labeling of H for each of the 2^|T|
    ways to label T. Any such labelings are right, in any order.

    >>> lift([(0, 0), (0, 1), (1, 0), (1, 1)], [(0,), (1,)], (0,))  # doctest: +SKIP
    ((0, 1), [(0, 0), (0, 1), (1, 0), (1, 1)])

    The checks use:
    - the number of points from 1 to 70
    - the number of labelings in H from 2 to 150
    - the size of S from 0 to 6
    - inputs with repeated labelings; S unsorted; more labelings in H2 than S needs
    """
    raise NotImplementedError


def shattered_sets(H: list[Labeling]) -> set[Indices]:
    """Different sets of points that H shatters, at least as many as H has different labelings.

    Give each set once, as a tuple of the points' numbers. The empty set is (). There are too many
    points to try every subset, even of at most 6 points: follow the induction in the handout,
    and stop as soon as a class is empty.

    >>> shattered_sets([(0, 0), (0, 1), (1, 1)])  # doctest: +SKIP
    {(), (0,), (1,)}

    The checks use:
    - the number of points from 0 to 40
    - the number of labelings in H from 0 to 70
    - inputs with repeated labelings
    """
    raise NotImplementedError


def line_growth(m: int, k: int) -> int:
    """The growth function of this class at m, exactly: the most labelings that it gives m points.

    The points lie on a circle. A hypothesis is a union of at most k closed arcs, and labels with 1
    the points that it holds. The empty union and the whole circle count.

    Find a formula in m and k. It may have about k terms, but a loop up to m is too slow, and so
    is computing 2**m. The formula for k = 1 alone earns part of the points.

    The checks use:
    - m from 1 to 10^9
    - k from 1 to 10
    - inputs with k above m
    """
    raise NotImplementedError


def plane_growth(m: int, k: int) -> int:
    """The most labelings that half-planes give to m points, k of them on the x-axis.

    A half-plane labels (x, y) with 1 when a x + b y >= c. Here a, b and c are any real numbers,
    with (a, b) other than (0, 0).

    At least k of the points must have y = 0, where k <= m. Otherwise they may lie anywhere.
    Find an exact formula in m and k, and check it on the smallest m, and on k = m. A loop up to m
    is too slow, and so is 2**m for a large m. The formula for k = 1 alone earns part of the points.

    The checks use:
    - m from 1 to 10^9
    - k from 1 to 10^9
    - inputs with k = m
    """
    raise NotImplementedError


def best_points(m: int, k: int) -> list[Point]:
    """A list of m points (x, y), at least k of them with y = 0, that get the most labelings.

    The class is that of half-planes, and k <= m. Any points that reach
    plane_growth(m, k) are right, in any order. There are too many arrangements to try them all.

    The checks use:
    - m from 1 to 20
    - k from 1 to 20
    - inputs with k = m
    """
    raise NotImplementedError


def sum_counterexample(v1: int, v2: int) -> tuple[set[Labeling], set[Labeling]]:
    """Two classes (H1, H2) that refute the claim "VC(G) <= VC(H1) + VC(H2)".

    G is the union of H1 and H2: it has the labelings that are in at least one of the two classes.

    Return two classes on the same points, such that H1 has VC dimension at most v1, and H2 at most
    v2, but G has a dimension above v1 + v2. You choose the number of points, up to 12. Any such
    classes are right. There are far too many pairs of classes to try them all.

    The checks use:
    - v1 from 1 to 7
    - v2 from 1 to 7
    - v1 + v2 from 2 to 8
    """
    raise NotImplementedError


def rademacher(H: list[Labeling]) -> Fraction:
    """The Rademacher complexity of a class on m points, as an exact Fraction.

    Read the label 1 as +1 and the label 0 as -1. The correlation of a labeling h with a vector
    sigma of m signs is (sigma[0] h[0] + ... + sigma[m-1] h[m-1]) / m. For each of the 2^m vectors
    sigma, take the greatest correlation of any h in H. Return the mean of these.

    >>> rademacher([(0, 0), (0, 1), (1, 1)])
    Fraction(3, 4)

    The checks use:
    - the number of points from 1 to 8
    - the number of labelings in H from 1 to 60
    - inputs with repeated labelings; just one labeling
    """
    raise NotImplementedError


def massart_bound(H: list[Labeling]) -> float:
    """The float sqrt(2 ln(N) / m), for a class of N different labelings of m points.

    >>> massart_bound([(0, 0), (0, 1), (1, 1)])
    1.048147073968205

    The checks use:
    - the number of points from 1 to 8
    - the number of labelings in H from 1 to 60
    - inputs with repeated labelings
    """
    raise NotImplementedError


def class_rademacher(m: int, k: int) -> Fraction:
    """The Rademacher complexity of this class on m points, as an exact Fraction.

    The class has every labeling of the m points with at most k ones.

    Labels count as -1 and +1, as in the handout. Here k <= m. There are far too many vectors of
    signs to try each, but a sum of about m terms is fine.

    The checks use:
    - m from 1 to 200
    - k from 1 to 200
    - inputs with k = m
    """
    raise NotImplementedError


def symmetrisation_proof() -> list[str]:
    """Prove that P(Gap) ≤ 2 Π(2n) exp(−nε²/8) whenever nε² ≥ 2.

    The sample S and the ghost sample T each have n examples, all drawn independently from one
    distribution. R(h) is the risk of h, and R_S(h) and R_T(h) are the fractions of S and of T on
    which it errs. For each i from 1 to n, toss a fair coin, and on heads swap the i-th examples of
    S and T. Call the results S' and T', and let D(h) = R_T'(h) − R_S'(h). There are three events.

    - Gap: some h in the class has R(h) − R_S(h) > ε.
    - GhostGap: some h in the class has R_T(h) − R_S(h) > ε/2.
    - SwappedGap: some h in the class has D(h) > ε/2.

    Return the letters of the steps of a proof, in order, as a list such as ["C", "A", …]. It has no
    false step and none that it does not need, and each step comes after all that it relies on. Any
    such order is right. On the server, a list that is a few edits from a proof earns some points. A
    proof has 9 of the steps.

    - A: For fixed S, T and h, D(h) is the average of 2n independent terms in [−1, 1], each with
      mean zero. By Hoeffding, D(h) > ε/2 has probability at most exp(−nε²/4) ≤ exp(−nε²/8).
    - B: Whenever the chosen g has R(g) − R_S(g) > ε, it has R_T(g) − R_S(g) > ε/2. So for each
      fixed S on which Gap happens, the event GhostGap has probability 1.
    - C: For a fixed S, hypotheses that label its n points alike have the same R(h) − R_S(h). They
      form at most Π(n) groups.
    - D: Averaging the probability of SwappedGap for fixed S and T over all S and T gives
      P(SwappedGap) ≤ Π(2n) exp(−nε²/8).
    - E: For fixed S and T, a union bound over one hypothesis from each group shows that SwappedGap
      has probability at most Π(2n) exp(−nε²/8).
    - F: For fixed S, T and h, D(h) is the average of n independent terms in [−1, 1], each with mean
      zero. By Hoeffding, D(h) > ε/2 has probability at most exp(−nε²/8).
    - G: Averaging the probability of GhostGap for a fixed S over all S gives
      P(GhostGap) ≥ P(Gap)/2.
    - H: For fixed S and T, hypotheses that label all 2n points alike have the same D(h), however
      the coins fall. They form at most Π(2n) groups.
    - I: Putting together what is known of P(Gap), P(GhostGap) and P(SwappedGap) gives
      P(Gap) ≤ 2 Π(2n) exp(−nε²/8).
    - J: Averaging the probability of GhostGap for a fixed S over all S gives P(GhostGap) ≥ P(Gap).
    - K: Whenever the chosen g has R_T(g) ≥ R(g) − ε/2, it has R_T(g) − R_S(g) > ε/2. So for each
      fixed S on which Gap happens, the event GhostGap has probability at least 1/2.
    - L: For a fixed S on which Gap happens, choose a g in the class with R(g) − R_S(g) > ε. It does
      not depend on T, so by Hoeffding R_T(g) ≥ R(g) − ε/2 with probability at least
      1 − exp(−nε²/2) ≥ 1/2.
    - M: Averaging the probability of Gap for a fixed S over all S gives P(Gap) ≤ Π(n) exp(−2nε²).
      Putting this together with Π(n) ≤ Π(2n) gives P(Gap) ≤ 2 Π(2n) exp(−nε²/8).
    - N: For a fixed S, a union bound over one hypothesis from each group shows, by Hoeffding, that
      Gap has probability at most Π(n) exp(−2nε²).
    - O: The 2n examples are independent and have one distribution, so (S', T') has the same
      distribution as (S, T). Hence P(GhostGap) = P(SwappedGap).
    """
    raise NotImplementedError
