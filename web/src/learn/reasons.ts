// Why each technique works. Its rule comes from the engine's catalogue.

const SUBSET =
  "Each of these cells needs a digit, and no two can share one. There are just as many digits to choose from as cells, so every one of those digits is used here, and none is left for the rest of the house.";
const HIDDEN =
  "The house needs each of these digits, and they have just as many cells to go in as there are digits. So they fill those cells, and leave no room there for anything else.";
const FISH =
  "The base lines are the rows or columns in which the digit has so few places, and the cover lines are those that cross them there. Each base line needs the digit once, and each can only take it in a different one of the cover lines. There are as many of one as of the other, so the base lines supply every cover line with its digit. No other cell of a cover line can have it too.";
const FINNED =
  "Either a fin holds the digit or none does. If none does, this is a plain fish, and its eliminations hold. If one does, every cell that sees that fin loses the digit. A cell that loses it in both cases loses it for certain.";
const ANY_FISH =
  "The counting of a fish never needed rows and columns. If some houses each need the digit in a different cell, and all those cells lie in as many other houses, then they supply the digit to each of those. Fins are a second case, as in a finned fish.";
const TURBOT =
  "The two inner ends see each other, so at most one of them has the digit. Whichever lacks it leaves its own house only the outer end. So at least one outer end has the digit, and a cell that sees both cannot.";
const DEADLY =
  "If these cells ended up holding only the two digits, you could swap the digits and every row, column and box would still be right: a second solution. The puzzle has only one, so something else must stand in one of the cells. Whatever would rule out every such way out is false.";
const BUG =
  "Where every cell has two candidates and every digit two places in each house, any solution has a twin, made of all the other candidates. The puzzle has only one solution, so one of the extra candidates must be true.";
const CHAIN =
  "Suppose that the first end is false. Each strong link then makes something true, and each weak link makes the next thing false, until the last end is true. So at least one end is true, and whatever both ends would rule out is false.";
const SETS =
  "An almost locked set has one digit more than it has cells. If it loses any digit, it must hold all the others. So losing one digit forces another into it, which the next set then loses, and so on. One of the two ends must hold the digit that they share.";
const CASES =
  "One of the cases must be the true one: a cell has to take one of its candidates, and a digit has to go somewhere in its house. So whatever follows from every case is true, even though you do not learn which case it is.";
const REFUTING =
  "Each link follows from the supposition and the links before it. If they lead to something impossible, such as a cell with no candidate, the supposition was wrong. If a candidate and its opposite both lead to the same thing, that thing is true.";
const LINKS =
  "Each cell needs a digit, and can only take it from one of the links. A link is one digit in one house, so it can fill only one cell. There are just as many links as cells, so every link is needed. A candidate elsewhere in a link’s house would use that link up, and leave a cell empty.";
const DIRECT =
  "The pattern rules the digit out of some cells, and that leaves it one place in a house. You can see this without pencil marks, and write the digit at once.";
const ALIGNED =
  "List every way to fill these cells together. A way that takes all the candidates of a cell that sees them is impossible, and so is one that repeats a digit in a house. A candidate that appears in none of the remaining ways is false.";
const FITTING =
  "Write out every way to fill these cells from their candidates that breaks none of the rules named. The solution is one of those ways, so a candidate that none of them uses is false.";
const RULE_OF_45 =
  "A house holds each digit once, so its sum is known before any digit is: 45 in a 9×9. The clues that cover most of it have known sums too. The difference must come from the cells that they miss, or that stick out, which makes those a small cage of their own.";

export const REASONS: Record<string, string | undefined> = {
  "unique-missing-candidate":
    "A row, column or box holds every digit once. With all but one in place, the last digit has nowhere else to go.",
  "naked-single":
    "Every cell needs a digit. If all the others already stand in its row, its column or its box, the one that is left must be it.",
  "hidden-single":
    "Every row, column and box needs each digit. If all its cells but one are filled or already see that digit, it goes in the one that is left, whatever else that cell might have taken.",
  "locked-candidates":
    "One house needs the digit, and can only have it where it crosses a second house. Wherever in the crossing it goes, the second house then has its copy, so the rest of that house cannot have another.",
  "naked-pair": SUBSET,
  "naked-triple": SUBSET,
  "naked-quad": SUBSET,
  "hidden-pair": HIDDEN,
  "hidden-triple": HIDDEN,
  "hidden-quad": HIDDEN,
  "x-wing": FISH,
  swordfish: FISH,
  jellyfish: FISH,
  "finned-x-wing": FINNED,
  "finned-swordfish": FINNED,
  "finned-jellyfish": FINNED,
  "franken-fish": ANY_FISH,
  "mutant-fish": ANY_FISH,
  skyscraper: TURBOT,
  "two-string-kite": TURBOT,
  "turbot-fish": TURBOT,
  "empty-rectangle":
    "If the far end of the pair has the digit, the target cell sees it. If not, the near end has it, and takes it from the box's row. The box must then have it in its column, which the target cell sees too.",
  template:
    "In the solution, a digit's cells are one of the ways to give it one place in every house. So a place that lies on all of those ways is right, and one that lies on none is wrong.",
  "w-wing":
    "One end of the pair holds x, so the cell that sees that end cannot, and must be y. Whichever end it is, one of the two cells is y, and a cell that sees both is not.",
  "xy-wing":
    "The pivot is x or y. If it is x, one pincer must be z. If it is y, the other must. Either way a pincer is z, so a cell that sees both is not.",
  "xyz-wing":
    "If the pivot is x or y, it makes a pincer z. Otherwise it is z itself. So one of the three is z, and a cell that sees them all is not.",
  "wxyz-wing":
    "Three of the digits can each stand in only one of these cells, so together they fill three at most. The fourth cell must be z, whichever cell that turns out to be.",
  "simple-coloring":
    "Of the two places of a digit in a house, exactly one is true. So along a cluster of such pairs, true and false alternate: all of one colour are true, and none of the other.",
  "multi-coloring":
    "In each cluster, one colour is true. Two colours that see each other cannot both be, so at least one of their opposites is. A colour that sees both colours of another cluster must be false.",
  "3d-medusa":
    "Exactly one is true of a digit's two places in a house, and of a cell's two candidates. So true and false alternate along these links, across digits too: all of one colour are true, and none of the other.",
  "unique-rectangle": DEADLY,
  "hidden-rectangle": DEADLY,
  "avoidable-rectangle": DEADLY,
  "unique-loop": DEADLY,
  bug: BUG,
  "bug-plus-n": BUG,
  "remote-pair":
    "Each cell must differ from the next, so the chain reads x, y, x, y or y, x, y, x. Two cells an odd distance apart hold both digits between them, and a cell that sees both can have neither.",
  "x-chain": CHAIN,
  "xy-chain": CHAIN,
  aic: CHAIN,
  "grouped-aic": CHAIN,
  "als-aic": CHAIN,
  "cycle-or-chain": CHAIN,
  "sue-de-coq":
    "Count the cells and their digits: there are as many of each, and no digit can stand in two of the cells. So every digit is used, each within its own house, and the rest of that house loses it.",
  "als-xz": SETS,
  "als-xy-wing": SETS,
  "als-chain": SETS,
  "death-blossom":
    "Whichever candidate the stem takes, one petal loses that digit, and must then hold all its others, z among them. So some petal holds z, and a cell that sees every z of the petals does not.",
  "forcing-chain": CASES,
  "multiple-forcing-chain": CASES,
  "forcing-net": REFUTING,
  nishio: REFUTING,
  "dynamic-forcing-chain": REFUTING,
  "dynamic-forcing-chain-plus": REFUTING,
  "nested-forcing-chain": REFUTING,
  tridagon:
    "Suppose that the three digits filled all twelve cells. Read a box’s three from top to bottom, as a cycle: it is either 1, 2, 3 or 1, 3, 2. The box beside it must differ in every row, which only the same cycle can do. So too for the box below, read from left to right. A falling diagonal reads the same both ways, and a rising one reverses. With an odd number of rising ones, the cycle comes back round the four boxes reversed, which cannot be. So some other candidate is true.",
  "sk-loop": LINKS,
  msls: LINKS,
  "junior-exocet":
    "Take a digit that is really in the base. Each of the three cross-lines needs it. Outside the band it lies in two houses, which can supply two of the lines at most. So the third has it within the band, and every cell there sees the base or lacks the digit, except a target. The base has two different digits, so they take one target each.",
  "direct-locked-candidates": DIRECT,
  "direct-hidden-pair": DIRECT,
  "direct-hidden-triple": DIRECT,
  "aligned-pair-exclusion": ALIGNED,
  "aligned-triple-exclusion": ALIGNED,
  "marked-cell":
    "The mark is about this cell alone. Whatever the rest of the grid holds, a digit that the mark forbids cannot stand here.",
  combinations:
    "List the sets of digits that could meet the clue: two different digits that add up to 4 can only be 1 and 3. The solution uses one of those sets, so a digit that is in none of them is in none of the clue's cells.",
  bounds:
    "Give every other cell of the clue its most helpful digit, the lowest or the highest that it can take. If this candidate breaks the clue even then, it breaks it always.",
  "dots-and-pairs":
    "If this cell took the candidate, the other would need a digit that suits it, and it has no such candidate left.",
  "clue-fit": FITTING,
  "required-digit":
    "However the clue is filled, one of its cells has the digit. You need not know which: a cell that sees all of those that could have it would clash with it.",
  "common-conflict":
    "The house needs the digit in one of a few places. Try each: if the candidate breaks a rule every time, it is false wherever the digit goes.",
  "innies-and-outies": RULE_OF_45,
  "wide-innies-and-outies": RULE_OF_45,
  "law-of-leftovers":
    "The lines hold each digit as often as the regions do. Take away the cells that they share, which count for both, and what is left of the one must still match what is left of the other.",
  "blocked-clue":
    "Suppose that the candidate is true. The clue's cells that see it lose that digit, and with what they have left the clue cannot be met.",
  "region-fit": FITTING,
  "region-fish": ANY_FISH,
  "clue-interaction": FITTING,
};
