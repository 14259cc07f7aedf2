"""Joins classes into a tree, and drops those that are only a blend of others."""

from dataclasses import dataclass

import numpy as np

from binolex.arrays import Flags, Floats, Ints, normalised


def ward_merges(counts: Floats) -> list[tuple[int, int]]:
    """Ward's method over Hellinger distances. Each merge folds the second row into the first.

    A row weighs the square root of its size. By size itself, common words would never be joined.
    """
    points, sizes = np.sqrt(normalised(counts)), np.sqrt(counts.sum(axis=1)) + 1e-9
    products = points @ points.T
    distances = np.add.outer(products.diagonal(), products.diagonal()) - 2 * products
    costs = distances * np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
    np.fill_diagonal(costs, np.inf)
    merges = []
    for _ in range(len(counts) - 1):
        kept, gone = sorted(divmod(int(costs.argmin()), len(counts)))
        merges.append((kept, gone))
        # The Lance-Williams update.
        row = (sizes + sizes[kept]) * costs[kept] + (sizes + sizes[gone]) * costs[gone]
        row = (row - sizes * costs[kept, gone]) / (sizes + sizes[kept] + sizes[gone])
        sizes[kept] += sizes[gone]
        costs[kept] = costs[:, kept] = row
        costs[gone] = costs[:, gone] = np.inf
    return merges


def cut(merges: list[tuple[int, int]], groups: int) -> Ints:
    """Each row's group, once all but so many have been merged."""
    labels = np.arange(len(merges) + 1)
    for kept, gone in merges[: len(labels) - groups]:
        labels[labels == gone] = kept
    return np.unique(labels, return_inverse=True)[1]


@dataclass(frozen=True)
class Tree:
    """Leaves are numbered from 1 in the order that they hang in, and inner nodes follow."""

    leaf_numbers: Ints  # of each row that was merged
    children: list[tuple[int, int]]  # of each inner node

    @classmethod
    def over(cls, counts: Floats) -> "Tree":
        merges = ward_merges(counts)
        members = {row: [row] for row in range(len(counts))}
        for kept, gone in merges:
            members[kept] += members.pop(gone)
        leaf_numbers = np.argsort(members[0]) + 1
        node, children = leaf_numbers.tolist(), []
        for kept, gone in merges:
            children.append((node[kept], node[gone]))
            node[kept] = len(counts) + len(children)
        return cls(leaf_numbers, children)

    def parents(self) -> dict[int, int]:
        numbered = enumerate(self.children, len(self.leaf_numbers) + 1)
        return {child: parent for parent, pair in numbered for child in pair}

    def ancestry(self) -> Floats:
        """Nodes by leaves, with a 1 where the leaf is under the node. Number 0 stays the edge's."""
        rows = list(np.eye(len(self.leaf_numbers) + 1, dtype=np.float32))
        for one, two in self.children:
            rows.append(rows[one] + rows[two])
        return np.array(rows)


def independent_classes(joint: Floats, wanted: int) -> Flags:
    """Chooses the classes to keep, from their counts by left and right neighbour's class.

    Words such as "work" and "purchase" gather in a class of their own, whose contexts are just the
    nouns' and the verbs'. With that class gone, they become members of both.
    """
    left, right = normalised(joint.sum(axis=2) + 0.05), normalised(joint.sum(axis=1) + 0.05)
    flat = joint.reshape(len(joint), -1)
    used = np.argsort(-flat.sum(axis=0), kind="stable")[:2500]
    profiles = normalised((left[:, :, None] * right[:, None]).reshape(flat.shape)[:, used])
    profiles = profiles.astype(np.float32)
    observed = normalised(flat[:, used]).astype(np.float32)
    own_fit = (observed * np.log(profiles)).sum(axis=1)
    kept = np.ones(len(joint), dtype=bool)
    blend = others = 1 - np.eye(len(joint), dtype=np.float32)
    while kept.sum() > wanted:
        blend = (blend + 0.02) * kept * others
        for _ in range(8):  # EM for each class as a mixture of the others
            blend = normalised(
                blend * ((observed / (normalised(blend) @ profiles)) @ profiles.T)
                + 1e-9 * kept * others
            )
        loss = own_fit - (observed * np.log(blend @ profiles)).sum(axis=1)
        cost = (np.maximum(loss, 0) + 0.1) * flat.sum(axis=1) ** 0.6
        kept[np.where(kept, cost, np.inf).argmin()] = False
    return kept
