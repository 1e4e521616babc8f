-- A position's id is its canonical key, and a cell is 32 * y + x in the orientation that has that key.

-- Each game, once. The digest is of all that its file said of it.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    digest INTEGER NOT NULL UNIQUE,
    black TEXT NOT NULL,
    white TEXT NOT NULL,
    result TEXT,            -- black, white or draw
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    plies INTEGER NOT NULL, -- how many of its moves are counted in `moves`
    line TEXT NOT NULL      -- the rule, the board and the moves, as JSON
);
CREATE INDEX games_by_black ON games (black);
CREATE INDEX games_by_white ON games (white);

-- Each move that is known in a position, with the games that played it. Cell -1 counts those that went no further.
CREATE TABLE moves (
    position INTEGER NOT NULL,
    cell INTEGER NOT NULL,
    games INTEGER NOT NULL DEFAULT 0,
    black INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    white INTEGER NOT NULL DEFAULT 0,
    recent TEXT NOT NULL DEFAULT '', -- the ids of the last few of them, each with a space after it
    label TEXT,
    written INTEGER,                 -- the cell as an annotated file had it, in that file's own orientation
    PRIMARY KEY (position, cell)
) WITHOUT ROWID;

-- Each position that is known otherwise than from games. Scores are for the side to move.
CREATE TABLE positions (
    id INTEGER PRIMARY KEY,
    stones BLOB NOT NULL,   -- the rule's code, width, height, side to move; then x + 128 * colour and y of each stone
    score INTEGER,          -- the search's opinion, backed up from the moves below
    depth INTEGER,
    rest_cell INTEGER,      -- the best move that had no analysis of its own,
    rest_score INTEGER,     -- and its score
    work INTEGER,           -- the searches here and below
    proven INTEGER,         -- the most plies to a proven five, negative if the opponent makes it
    proof INTEGER,          -- unless the moves below prove it
    mark INTEGER,           -- the label that a Yixin database gave it
    comment TEXT
);

-- The nodes of a checked proof, as in a proof file. The id is their digest, so positions share them.
CREATE TABLE proofs (id INTEGER PRIMARY KEY, nodes TEXT NOT NULL);
