"""What the table is told as a match goes on. Each line is its caption with its clips."""

from dataclasses import replace

from beetle_kiosk.engine import speech
from beetle_kiosk.engine.effects import Play, Say
from beetle_kiosk.engine.plan import Equipment
from beetle_kiosk.engine.speech import Clips, Line, say
from beetle_kiosk.game import words
from beetle_kiosk.game.match import Match
from beetle_kiosk.game.par import against_par
from beetle_kiosk.game.recipe import Recipe, beetle_name, species_on_offer
from beetle_kiosk.game.round import Roll, Round
from beetle_kiosk.game.rules import Rules
from beetle_kiosk.modes.table.jokes import joke
from beetle_kiosk.modes.table.scenes import Playing, Won

INVITE = Line("Press the button once for each player", ("press-to-join",))
START = Line("Press the button to start", ("press-to-carry-on",))
FULL = Line("The table is full. Get ready!", ("table-full",))
DRAW_OWN = Line("will draw!", ("draw-own",))
DRAW_IT = Line(" Draw it!", ("draw-it",))
DRAW_ANY = " Draw one, or all!"
PAD_FULL = Line("Full up!", ("draw-full",))
FINISH = Line("Finish your drawing, then tap the tick", ("draw-finish",))


def joined(name: str, place: int) -> Line:
    return Line(f"{name} is in!", (f"seat-{place}", "joins"))


def left(name: str, place: int) -> Line:
    return Line(f"{name} has gone", (f"seat-{place}", "leaves"))


def picked(rules: Rules, name: str, pick: Recipe) -> str:
    if pick.by_hand:
        return f"{name} has {beetle_name(rules, pick).caption}"
    if not species_on_offer(rules):
        return f"{name} has the usual one"
    noun = "" if pick.species in ("ladybird", "weevil") else " beetle"
    return f"{name} has the {pick.species}{noun}"


def title(match: Match) -> Line:
    return Line(words.round_title(match), ("round", *speech.number(len(match.rounds))))


def headline(match: Match) -> Line:
    """What has just happened."""
    setup, round_ = match.setup, match.round
    if not round_.rolls:
        if round_.contenders:
            return Line("Roll to see who starts", ("roll-off",))
        if setup.options.pace != "turns":
            return Line("Ready, steady, roll!")
        return Line(f"{_next(match)} starts", (speech.seat(setup, round_.turn), "starts"))
    if setup.options.pace == "together":
        return _luck(match, [roll for roll in round_.last_press if roll.pieces])
    last = round_.rolls[-1]
    clips = speech.roll(last) if setup.options.pace == "turns" else _gain(match, last)
    return Line(words.roll_caption(setup.players[last.seat].name, last), clips)


def _remark(match: Match) -> Line:
    """What follows the news of a roll: that one more will do it, or a joke about a miss."""
    setup, round_ = match.setup, match.round
    if any(
        roll.pieces and round_.needs_one(setup.team_of(roll.seat)) for roll in round_.last_press
    ):
        return Line(" Just one more!", ("one-more",))
    miss = round_.rolls[-1].outcome if round_.rolls else None
    if not miss or miss.pieces or setup.options.pace == "together":
        return Line()
    quip = joke(miss, sum(not roll.pieces for roll in round_.rolls) + len(match.rounds))
    # The computer's roll would cut the joke short.
    return Line(f". {quip.caption}", quip.clips if round_.turn in setup.people else ())


def prompt(match: Match) -> Line:
    """What to do next."""
    setup, round_, name = match.setup, match.round, _next(match)
    if setup.options.pace == "speed":
        return Line("No turns: press as fast as you can", ("speed-go",))
    if setup.options.pace == "together":
        return Line("Press the button to roll for everyone", ("press-to-roll",))
    who, tie = speech.seat(setup, round_.turn), ("tie-roll-again",) * _roll_off_tied(round_)
    starts = (who, "starts") * _roll_off_won(round_)
    if round_.turn not in setup.people:
        return Line(f"{name} is rolling", starts or tie)
    if round_.rolls_again:
        return Line(f"{name}, roll again", ("roll-again",))
    if tie:
        return Line(f"A tie! {name}, roll again", (*tie, who, "your-turn"))
    if starts:
        return Line(f"{name} starts: press the button", starts)
    return Line(f"{name}, press the button", (who, "your-turn"))


def welcome(match: Match) -> Line:
    """The greeting after a restart. It tells of any win, which may not have been seen."""
    won = f" {_round_won(match).caption}" if match.round.winners else ""
    return Line(f"Welcome back!{won}", ("welcome-back",))


def playing(match: Match, invites: bool = False) -> Playing:
    remark = _remark(match).caption
    several = any(roll.pieces[1:] for roll in match.round.last_press)
    news = headline(match).caption + (DRAW_ANY if several else DRAW_IT.caption) * invites + remark
    return Playing(match, title(match).caption, news, prompt(match).caption, remark=remark)


def racing(scene: Playing, equipment: Equipment) -> Playing:
    """Speed, told in terms of what there is to press."""
    if equipment.touch:
        return replace(scene, prompt="No turns: tap your creature as fast as you can")
    if not equipment.seat_keys:
        return scene
    setup = scene.match.setup
    keys = tuple(
        equipment.key_caps[setup.place(seat) - 1] if seat in setup.people else ""
        for seat in range(len(setup.players))
    )
    return replace(scene, keys=keys, prompt="No turns: press your key as fast as you can")


def won(match: Match, record: str = "") -> Won:
    news, verdict, onward = (line.caption for line in _ending(match))
    return Won(match, news, verdict, onward, record or _par(match).caption)


def opening_said(match: Match) -> Say:
    round_, opening = match.round, ("go", title(match), headline(match))
    if match.setup.options.pace == "speed":
        return say("go", prompt(match))
    if round_.contenders or match.setup.options.pace != "turns":
        return say(*opening, prompt(match))
    return say(*opening, *["press-to-roll"] * (round_.turn in match.setup.people))


def roll_said(match: Match, invites: bool = False) -> Play | Say:
    """`invites` asks for the new part to be drawn."""
    setup, round_ = match.setup, match.round
    if setup.options.pace == "speed" and not round_.rolls[-1].pieces:
        return Play("rattle")  # With everyone rolling at once, only good news is worth a word.
    passes = setup.options.pace == "turns" and (len(setup.players) > 1 or round_.rolls_again)
    news = headline(match), *[DRAW_IT] * invites, _remark(match)
    return say("rattle", *news, prompt(match) if passes else Line())


def finishing(match: Match) -> Playing:
    news = f"{match.setup.rules.shout} {_round_won(match).caption}"
    return Playing(match, title(match).caption, news, FINISH.caption, finishing=True)


def shout_said(match: Match) -> Say:
    return say("rattle", speech.shout(match.setup.rules), "fanfare", _round_won(match))


def win_said(match: Match, shouted: bool = False) -> Say:
    rules, (_, verdict, onward) = match.setup.rules, _ending(match)
    first, *others = (beetle_name(rules, match.recipe(team)).clips for team in match.round.winners)
    names = (*first, *(clip for each in others for clip in ("and", *each)))
    opening = ("go",) if shouted else shout_said(match).clips
    return say(*opening, "meet", *names, verdict, _par(match), onward)


def _par(match: Match) -> Line:
    """How the table did against par: in the round or, once it is over, in the whole match."""
    if not (score := against_par(match.rounds if match.winners else [match.round])):
        return Line()
    took, by = words.counted(score.rolls, "roll"), abs(score.rolls - score.par)
    if score.rolls < score.par:
        return Line(f"{took}: {by} under par!", (*speech.number(by), "under-par"))
    if by:
        return Line(f"{took}: {by} over par", (*speech.number(by), "over-par"))
    return Line(f"{took}: right on par!", ("on-par",))


def _ending(match: Match) -> tuple[Line, Line, Line]:
    if not match.winners:
        onward = Line(f"Press the button for round {len(match.rounds) + 1}", ("press-for-next",))
        return _round_won(match), Line(), onward
    verdict = _victory(match, match.winners, "the match", "wins-match", "share-match")
    again = Line("Press the button to play again", ("press-to-play-again",))
    return _round_won(match), verdict, again


def _round_won(match: Match) -> Line:
    prize = f"round {len(match.rounds)}"
    return _victory(match, match.round.winners, prize, "wins-round", "share-round")


def _victory(match: Match, teams: tuple[int, ...], prize: str, alone: str, shared: str) -> Line:
    clips = (*speech.teams(match.setup, teams), shared if teams[1:] else alone)
    return Line(words.victory(match, teams, prize), clips)


def _luck(match: Match, useful: list[Roll]) -> Line:
    """Who got a part from a press that rolls for all."""
    names = [match.setup.players[seat].name for seat in dict.fromkeys(r.seat for r in useful)]
    if not names:
        return Line("No luck for anyone", ("no-part",))
    clips = tuple(clip for roll in useful for clip in _gain(match, roll))
    if len(names) > 2:
        return Line(f"New parts for {len(names)} players!", clips)
    return Line(f"Something new for {words.listed(names)}!", clips)


def _gain(match: Match, roll: Roll) -> Clips:
    return speech.seat(match.setup, roll.seat), speech.roll(roll)[-1]


def _next(match: Match) -> str:
    return match.setup.players[match.round.turn].name


def _roll_off_tied(round_: Round) -> bool:
    return bool(round_.rolls and round_.contenders) and round_.turn == round_.contenders[0]


def _roll_off_won(round_: Round) -> bool:
    return bool(round_.rolls) and round_.rolls[-1].outcome is None and not round_.contenders
