"""Everything that is said. A `speech` property on a map names one of these."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Speech:
    speaker: str
    text: str
    choices: dict[str, str] = field(default_factory=lambda: {"Go on": ""})  # the speech that each leads to, if any
    gives: str = ""  # an item
    costs: tuple[str, int] = ("coin", 0)
    if_short: str = ""  # the speech to say in its place, if the hero cannot pay
    after: dict[str, str] = field(default_factory=dict)  # once one of these has been heard, says its partner instead


STORY = {
    "opening": Speech(
        "Oda",
        "Wren! The lighthouse is out, night is coming, and the boats are still at sea. Come here, quickly.",
        {"Coming!": ""},
    ),
    "oda": Speech(
        "Oda",
        "The Moth Queen has carried off our flame. My knees will not chase her. Will yours?",
        {"I will go.": "sword", "Why me?": "why me"},
        after={"flame": "oda at last", "sword": "oda again"},
    ),
    "why me": Speech("Oda", "I asked the cat first.", {"I will go.": "sword", "Ask it again.": ""}),
    "sword": Speech("Oda", "Take my sword. It is good for bushes, and worse things. She flew east.", gives="sword"),
    "oda again": Speech("Oda", "She roosts beyond the eastern ruins. Finn, on the south shore, knows of a key."),
    "oda at last": Speech("Oda", "You have it! Up to the lighthouse door with you."),
    "cat": Speech("The cat", "Mrrp.", {"Stroke it.": "purr", "Leave it be.": ""}),
    "purr": Speech("The cat", "Prrr. It rolls over, and off a tonic.", gives="tonic", after={"purr": "purr again"}),
    "purr again": Speech("The cat", "Prrrrrr."),
    "pim": Speech(
        "Pim",
        "Dark times, bright bargains! What will it be?",
        {"Tonic, 5 coins": "buy tonic", "Heart, 15 coins": "buy heart", "Nothing": ""},
    ),
    "buy tonic": Speech("Pim", "It is in your bag.", gives="tonic", costs=("coin", 5), if_short="no coins"),
    "buy heart": Speech("Pim", "Hardly used!", gives="heart", costs=("coin", 15), if_short="no coins"),
    "no coins": Speech("Pim", "Your purse says no. People drop coins in bushes, you know."),
    "finn": Speech(
        "Finn",
        "No light, no fish. What brings you down here?",
        {"The key?": "song", "I have pearls.": "pearls", "Goodbye.": ""},
    ),
    "song": Speech("Finn", "The bells in the north woods keep it. My gran used to sing the way: {song}."),
    "pearls": Speech(
        "Finn",
        "All three! Give me that blade a moment... There. Now it bites twice as deep.",
        costs=("pearl", 3),
        if_short="no pearls",
        after={"pearls": "thanks"},
    ),
    "no pearls": Speech("Finn", "I lost three, in three chests. Bring them all, and I will sharpen your sword."),
    "thanks": Speech("Finn", "And very fine they are. Mind your fingers on that edge."),
    "village sign": Speech("A sign", "South: the shore. East: the meadow. Please do not cut the hedge."),
    "shore sign": Speech("A sign", "Crabs walk sideways. Wise folk come at them from above."),
    "meadow sign": Speech("A sign", "North: the bell woods. East: the ruins. West: your bed."),
    "woods sign": Speech("A sign", "Strike the four bells in the order of the fisherman's song."),
    "cellar sign": Speech("A sign", "A struck stone slides until it is stopped. Cover both rings, or pull the lever."),
    "lever": Speech("A lever", "It would put the stones back.", {"Pull it.": "pulled", "Leave it.": ""}),
    "pulled": Speech("A lever", "Clunk."),
    "door": Speech("The door", "The key turns.", costs=("key", 1), if_short="locked"),
    "locked": Speech("The door", "It is locked. The keyhole has the shape of a bell."),
    "found key": Speech("A chest", "The key to the ruins!", gives="key"),
    "found pearl": Speech("A chest", "A pearl! Finn, on the shore, has lost three.", gives="pearl"),
    "found heart": Speech("A chest", "Another heart! You feel as good as new.", gives="heart"),
    "queen": Speech(
        "The Moth Queen",
        "So small, and so far from home. The light is mine now.",
        {"Give it back!": "", "Then guard it well.": ""},
    ),
    "beaten": Speech(
        "The Moth Queen",
        "Enough! My little ones hatched in the cold. I only wanted them warm.",
        {"Share our lamp.": "spared", "Leave this coast.": "banished"},
    ),
    "spared": Speech("The Moth Queen", "You would let us? Then hold on. I will fly you home.", {"Hold on.": "flame"}),
    "banished": Speech("The Moth Queen", "Take it, then. We will find some other star.", {"Take it.": "flame"}),
    "flame": Speech("The flame", "It is warm in your hands, and the way home seems short.", gives="flame"),
    "lighthouse": Speech("The lighthouse", "You climb all ninety-nine steps.", costs=("flame", 1), if_short="dark"),
    "dark": Speech("The lighthouse", "The lamp is cold. It needs its flame."),
}

KIND_ENDING = "The boats come home. Each night since, the moths dance round the lamp, and it shines twice as far."
STERN_ENDING = "The boats come home. No moth is seen on this coast again, though Wren sometimes looks for one."
