BEGIN TRANSACTION;
CREATE TABLE counters (name TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "counters" VALUES('games',2);
INSERT INTO "counters" VALUES('presses',29);
INSERT INTO "counters" VALUES('restarts',5);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    mode TEXT NOT NULL,
    asked TEXT NOT NULL,  -- The settings that it was played under, to know when to resume it.
    setup TEXT NOT NULL,  -- With its whole rules, so that it outlives a change to their file.
    state TEXT NOT NULL,  -- playing, shelved or closed
    moved INTEGER NOT NULL  -- The order in which matches last changed state.
);
INSERT INTO "matches" VALUES(1,'2026-12-31 10:15:38','exhibit','{"mode":"exhibit","rules":"quick","players":[],"computer":true,"rounds":null,"best_of":null,"first_to":null,"scoring":"parts","bonus":0,"starter":null,"teams":"none","pace":"turns"}','{"rules":{"name":"Quick Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":3,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":2,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":2,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"Three legs, two eyes or two feelers at a roll","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"players":[{"name":"Visitor","kind":"person","place":null}],"options":{"scoring":"parts","bonus":0,"length":"rounds","goal":1,"starter":"rotate","teams":"none","pace":"turns"}}','closed',2);
INSERT INTO "matches" VALUES(2,'2026-12-31 10:15:38','exhibit','{"mode":"exhibit","rules":"quick","players":[],"computer":true,"rounds":null,"best_of":null,"first_to":null,"scoring":"parts","bonus":0,"starter":null,"teams":"none","pace":"turns"}','{"rules":{"name":"Quick Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":3,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":2,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":2,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"Three legs, two eyes or two feelers at a roll","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"players":[{"name":"Visitor","kind":"person","place":null}],"options":{"scoring":"parts","bonus":0,"length":"rounds","goal":1,"starter":"rotate","teams":"none","pace":"turns"}}','closed',4);
INSERT INTO "matches" VALUES(3,'2026-12-31 10:15:39','classroom','{"mode":"classroom","rules":"classic","players":[],"computer":true,"rounds":null,"best_of":null,"first_to":null,"scoring":"parts","bonus":0,"starter":null,"teams":"none","pace":"turns"}','{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"players":[{"name":"The class","kind":"person","place":null}],"options":{"scoring":"parts","bonus":0,"length":"rounds","goal":1,"starter":"rotate","teams":"none","pace":"turns"}}','playing',5);
INSERT INTO "matches" VALUES(4,'2026-12-31 10:15:39','table','{"mode":"table","rules":"classic","players":[],"computer":true,"rounds":null,"best_of":null,"first_to":null,"scoring":"parts","bonus":0,"starter":null,"teams":"none","pace":"turns"}','{"rules":{"name":"British Beetle","parts":[{"name":"body","faces":[6],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[5],"count":1,"per_roll":1,"needs":["body"]},{"name":"tail","faces":[4],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"feeler","faces":[2],"count":2,"per_roll":1,"needs":["head"]},{"name":"eye","faces":[1],"count":2,"per_roll":1,"needs":["head"]}],"about":"Six for the body, as at most drives","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"players":[{"name":"Player 1","kind":"person","place":1},{"name":"Player 2","kind":"person","place":2}],"options":{"scoring":"parts","bonus":0,"length":"rounds","goal":3,"starter":"rotate","teams":"none","pace":"turns"}}','playing',6);
INSERT INTO "matches" VALUES(5,'2026-12-31 12:21:21','table','{"mode":"table","rules":"classic","players":["Siân","Zoë"],"computer":true,"rounds":null,"best_of":null,"first_to":null,"scoring":"parts","bonus":0,"starter":null,"teams":"none","pace":"turns"}','{"rules":{"name":"British Beetle","parts":[{"name":"body","faces":[6],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[5],"count":1,"per_roll":1,"needs":["body"]},{"name":"tail","faces":[4],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"feeler","faces":[2],"count":2,"per_roll":1,"needs":["head"]},{"name":"eye","faces":[1],"count":2,"per_roll":1,"needs":["head"]}],"about":"Six for the body, as at most drives","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"players":[{"name":"Siân","kind":"person","place":null},{"name":"Zoë","kind":"person","place":null}],"options":{"scoring":"parts","bonus":0,"length":"rounds","goal":3,"starter":"rotate","teams":"none","pace":"turns"}}','playing',7);
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID
;
INSERT INTO "memory" VALUES('earlier lessons, version 1','[]');
INSERT INTO "memory" VALUES('last good settings','{}');
INSERT INTO "memory" VALUES('lesson, version 1','{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"number":1,"seed":144272510,"page":"results","guesses":[20,35],"hands":[19,11],"throws":[[1],[2]],"results":[{"rolls":40,"finished":true},{"rolls":52,"finished":false}],"table":1,"runs":0,"change":0,"predictions":[]}');
INSERT INTO "memory" VALUES('menu','{"rules":"british","volume":9}');
INSERT INTO "memory" VALUES('visitors, version 1','{"f02b58bc180499dc":[7,10]}');
CREATE TABLE rolls (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    dice BLOB NOT NULL,  -- One byte a die.
    PRIMARY KEY (match, number)
) WITHOUT ROWID;
INSERT INTO "rolls" VALUES(1,0,0,X'01');
INSERT INTO "rolls" VALUES(1,1,0,X'02');
INSERT INTO "rolls" VALUES(1,2,0,X'03');
INSERT INTO "rolls" VALUES(1,3,0,X'03');
INSERT INTO "rolls" VALUES(1,4,0,X'04');
INSERT INTO "rolls" VALUES(1,5,0,X'05');
INSERT INTO "rolls" VALUES(1,6,0,X'06');
INSERT INTO "rolls" VALUES(2,0,0,X'06');
INSERT INTO "rolls" VALUES(2,1,0,X'06');
INSERT INTO "rolls" VALUES(2,2,0,X'06');
INSERT INTO "rolls" VALUES(2,3,0,X'01');
INSERT INTO "rolls" VALUES(2,4,0,X'02');
INSERT INTO "rolls" VALUES(2,5,0,X'03');
INSERT INTO "rolls" VALUES(2,6,0,X'03');
INSERT INTO "rolls" VALUES(2,7,0,X'04');
INSERT INTO "rolls" VALUES(2,8,0,X'05');
INSERT INTO "rolls" VALUES(2,9,0,X'06');
INSERT INTO "rolls" VALUES(3,0,0,X'01');
INSERT INTO "rolls" VALUES(3,1,0,X'02');
INSERT INTO "rolls" VALUES(4,0,0,X'06');
INSERT INTO "rolls" VALUES(4,1,1,X'01');
INSERT INTO "rolls" VALUES(4,2,0,X'05');
INSERT INTO "rolls" VALUES(4,3,1,X'06');
INSERT INTO "rolls" VALUES(4,4,0,X'03');
INSERT INTO "rolls" VALUES(5,0,0,X'06');
INSERT INTO "rolls" VALUES(5,1,1,X'01');
INSERT INTO "rolls" VALUES(5,2,0,X'05');
COMMIT;
PRAGMA user_version = 1;
