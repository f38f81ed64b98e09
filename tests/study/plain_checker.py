"""The rules of five in a row once more, by brute force. It imports nothing from the product.

A board is a dict from (x, y) to "black" or "white". Whether Renju forbids a point is asked of the
caller, since that has its own tests against a reference.
"""

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))
OTHER = {"black": "white", "white": "black"}


def point_of(name):
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


class Checker:
    def __init__(self, rule="freestyle", size=15, is_forbidden=lambda board, point: False):
        self.rule = rule
        self.size = size
        self.is_forbidden = is_forbidden

    def makes_five(self, board, point, colour, directions=DIRECTIONS):
        must_be_exact = self.rule == "standard" or (self.rule == "renju" and colour == "black")
        for dx, dy in directions:
            length = 1
            for sign in (1, -1):
                x, y = point[0] + sign * dx, point[1] + sign * dy
                while board.get((x, y)) == colour:
                    length, x, y = length + 1, x + sign * dx, y + sign * dy
            if length == 5 or (length > 5 and not must_be_exact):
                return True
        return False

    def may_play(self, board, point, colour):
        return colour == "white" or not self.is_forbidden(board, point)

    def empty_near(self, board, points, directions=DIRECTIONS, reach=4):
        steps = range(-reach, reach + 1)
        near = {(x + n * dx, y + n * dy) for x, y in points for dx, dy in directions for n in steps}
        return {point for point in near - set(board) if min(point) >= 0 and max(point) < self.size}

    def fives(self, board, colour):
        stones = [point for point in board if board[point] == colour]
        near = self.empty_near(board, stones, reach=1)
        return {point for point in near if self.makes_five(board, point, colour)}

    def fives_through(self, board, stone, directions=DIRECTIONS):
        """The points that make a five only because that stone is there."""
        colour = board[stone]
        without = {point: owner for point, owner in board.items() if point != stone}
        return {
            point
            for direction in directions
            for point in self.empty_near(board, [stone], [direction])
            if self.makes_five(board, point, colour, [direction])
            and not self.makes_five(without, point, colour, [direction])
        }

    def threes_through(self, board, stone):
        """In how many lines one more stone makes four in a row of it, with a five at each end."""
        colour = board[stone]
        count = 0
        for dx, dy in DIRECTIONS:
            if self.fives_through(board, stone, [(dx, dy)]):
                continue
            for start in range(-4, 0):
                six = [(stone[0] + n * dx, stone[1] + n * dy) for n in range(start, start + 6)]
                empty = self.empty_near(board, [stone], [(dx, dy)]) & set(six)
                owners = [board.get(point) for point in six]
                filled = board | dict.fromkeys(six[1:-1], colour)
                ends = [end for end in (six[0], six[-1]) if end in empty]
                fives = [end for end in ends if self.makes_five(filled, end, colour, [(dx, dy)])]
                if owners.count(colour) == len(empty) == 3 and len(fives) == 2:
                    count += 1
                    break
        return count

    def double_fours(self, board, colour):
        """The moves that make an open four or two fours."""
        stones = [point for point in board if board[point] == colour]
        return {
            point
            for point in self.empty_near(board, stones, reach=2)
            if len(self.fives_through(board | {point: colour}, point)) > 1
            and self.may_play(board, point, colour)
        }

    def plain_blunder(self, board, colour, move):
        """ "five", "block" or "four": what the move leaves undone. Or None."""
        own, theirs = self.fives(board, colour), self.fives(board, OTHER[colour])
        if own:
            return None if move in own else "five"
        if theirs:
            can_block = len(theirs) == 1 and self.may_play(board, min(theirs), colour)
            return "block" if can_block and move not in theirs else None
        winning = self.double_fours(board, colour)
        if not winning or move in winning:
            return None
        after = board | {move: colour}
        fives = self.fives(after, colour)
        cannot_be_blocked = fives and not self.may_play(after, min(fives), OTHER[colour])
        return None if cannot_be_blocked else "four"

    def check_win(self, board, colour, motif, moves, line):
        """Asserts that a claim fits its line."""
        assert len(line) == 2 * moves - 1
        board = dict(board)
        attacks = []  # The number of fives that each threatens, and of its open threes.
        is_block_forbidden = False
        for index, name in enumerate(line):
            mover = OTHER[colour] if index % 2 else colour
            if name == "pass" and mover != colour:
                continue
            point = point_of(name)
            assert point not in board
            assert self.may_play(board, point, mover)
            assert self.makes_five(board, point, mover) == (index == len(line) - 1)
            threatened = self.fives(board, colour)
            if mover != colour and threatened:
                assert not self.fives(board, mover)
                blocks = [five for five in threatened if self.may_play(board, five, mover)]
                assert point in blocks or not blocks
                is_block_forbidden = len(threatened) == 1 and not blocks
            board[point] = mover
            if mover == colour and index < len(line) - 1:
                fives = self.fives_through(board, point)
                attacks.append((len(fives), self.threes_through(board, point)))
        assert (motif == "forbidden point") == is_block_forbidden
        assert _fits(motif, attacks), (motif, attacks, line)


def _fits(motif, attacks):
    only_fours = all(fives for fives, _threes in attacks)
    only_threats = all(fives or threes for fives, threes in attacks)
    match motif, attacks:
        case "five", []:
            return True
        case "open four" | "double four", [(fives, _)]:
            return fives > 1
        case "four-three", [(fives, threes), _]:
            return bool(fives and threes)
        case "double three", [(0, threes), _]:
            return threes > 1
        case "continuous fours", [_, *_]:
            return only_fours
        case "threes and fours", [_, _, *_]:
            return only_threats and not only_fours
        case "forbidden point" | "forced win", [_, *_]:
            return True
    return False
