from hypothesis import given, settings
from hypothesis import strategies as st

from engine import (
    Collider,
    GridCell,
    Heading,
    Position,
    Solid,
    Static,
    Walker,
    distances,
    field_of_view,
    open_cells,
    path,
)


def walled(sandbox, cells):
    world = sandbox().world
    for cell in cells:
        world.spawn(GridCell(*cell), Solid(), Static())
    return world


walls = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=30).map(
    lambda cells: sorted(cells - {(4, 4)})
)


def test_a_diagonal_path_cuts_no_corner(sandbox):
    world = walled(sandbox, [(1, 0)])
    assert path(world, (0, 0), (3, 3), Solid, diagonal=True)[0] == (0, 1)
    assert path(world, (0, 1), (2, 3), Solid, diagonal=True) == [(1, 2), (2, 3)]


@settings(max_examples=20)
@given(walls, st.booleans(), st.booleans())
def test_distances_are_the_lengths_of_paths(sandbox, cells, diagonal, wrap):
    world, options = walled(sandbox, cells), {"diagonal": diagonal, "wrap": wrap}
    steps = distances(world, (4, 4), Solid, **options)
    for start in {(col, row) for col in (0, 3, 9) for row in (0, 6, 9)} - {*cells}:
        way = path(world, start, (4, 4), Solid, **options)
        assert steps.get(start) == (way and len(way))


def test_a_path_goes_round_a_thin_wall_between_two_columns_as_a_walker_must(sandbox):
    world = (sim := sandbox()).world
    world.spawn(Position(50, 30), Collider(6, 60), Solid(), Static())
    way, walker = path(world, (2, 1), (7, 1), Solid), world.spawn(GridCell(2, 1), Walker(10))
    for col, row in way:
        here = world.get(walker, GridCell)
        world.get(walker, Walker).turn = Heading((col - here.col, row - here.row))
        sim.step()
    assert (len(way), world.get(walker, GridCell).pair) == (15, (7, 1))


def test_a_wall_is_seen_and_hides_what_is_behind_it(sandbox):
    seen = field_of_view(walled(sandbox, [(4, 3), (0, 0)]), (4, 4), 3, Solid)
    assert [cell in seen for cell in [(4, 4), (4, 3), (4, 2), (4, 7), (4, 8), (6, 6), (7, 7)]] == [1, 1, 0, 1, 0, 1, 0]


@settings(max_examples=15)
@given(walls, st.sampled_from([2, 4.5, 20]))
def test_if_one_open_cell_sees_another_that_one_sees_it(sandbox, cells, radius):
    world = walled(sandbox, cells)
    sight = {cell.pair: field_of_view(world, cell, radius, Solid) for cell in open_cells(world, Solid)}
    assert all(eye in sight[cell] for eye, seen in sight.items() for cell in seen if cell in sight)
