BEGIN TRANSACTION;
CREATE TABLE actions (
    serial INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL,
    faces BLOB NOT NULL,
    once TEXT UNIQUE,
    stands INTEGER NOT NULL  -- An undone action stays, so its serial and its token stay spent.
);
INSERT INTO "actions" VALUES(1,'Begin','{"id":"b01a40e1132e","plan":{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"rounds":12,"scoring":"parts","bonus":0,"movement":"both","cards":false,"pace":0.0},"kiosks":{},"asked":{}}',X'',NULL,1);
INSERT INTO "actions" VALUES(2,'Begin','{"id":"0123456789ab","plan":{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"rounds":2,"scoring":"parts","bonus":0,"movement":"both","cards":false,"pace":0.0},"kiosks":{"2":"bbbbbbbbbbbb"},"asked":{"bbbbbbbbbbbb":2}}',X'',NULL,1);
INSERT INTO "actions" VALUES(3,'Replan','{"plan":{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"rounds":2,"scoring":"parts","bonus":5,"movement":"both","cards":false,"pace":2.5}}',X'',NULL,1);
INSERT INTO "actions" VALUES(4,'Add','{"count":9,"here":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(5,'Rename','{"player":1}',X'',NULL,1);
INSERT INTO "actions" VALUES(6,'Arrive','{"players":[1,2,3,4,5,6,7,8,9]}',X'',NULL,1);
INSERT INTO "actions" VALUES(7,'Seat','{"shuffle":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(8,'Leave','{"player":9}',X'',NULL,1);
INSERT INTO "actions" VALUES(9,'EvenOut','{}',X'',NULL,1);
INSERT INTO "actions" VALUES(10,'Fix','{"player":2,"fixed":true}',X'',NULL,1);
INSERT INTO "actions" VALUES(11,'Ask','{"kiosk":"aaaaaaaaaaaa","table":1}',X'',NULL,1);
INSERT INTO "actions" VALUES(12,'Swap','{"player":1,"table":2,"seat":1,"sitter":4}',X'',NULL,1);
INSERT INTO "actions" VALUES(13,'Place','{"kiosk":"cccccccccccc","table":2,"asked":0}',X'',NULL,1);
INSERT INTO "actions" VALUES(14,'Start','{"number":1,"practice":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(15,'Call','{"attempt":14,"table":1,"seat":1,"parts":[13,4,4,9]}',X'',NULL,1);
INSERT INTO "actions" VALUES(16,'Tally','{"attempt":14,"table":2,"parts":[5,5,7,7],"in_time":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(17,'Score','{"attempt":14,"table":2,"parts":[5,5,7,7],"replaces":[]}',X'',NULL,1);
INSERT INTO "actions" VALUES(18,'Finish','{"attempt":14}',X'010101030206',NULL,1);
INSERT INTO "actions" VALUES(19,'Tea','{"on":true}',X'',NULL,0);
INSERT INTO "actions" VALUES(20,'Tea','{"on":true}',X'',NULL,1);
INSERT INTO "actions" VALUES(21,'Start','{"number":2,"practice":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(22,'Stop','{"attempt":21}',X'',NULL,1);
INSERT INTO "actions" VALUES(23,'FalseCall','{"attempt":21,"player":3}',X'',NULL,1);
INSERT INTO "actions" VALUES(24,'Claim','{"attempt":23,"player":2,"joint":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(25,'Tally','{"attempt":23,"table":1,"parts":[1,2,3,4],"in_time":true}',X'',NULL,1);
INSERT INTO "actions" VALUES(26,'Tally','{"attempt":23,"table":2,"parts":[6,6,8,1],"in_time":true}',X'',NULL,1);
INSERT INTO "actions" VALUES(27,'Finish','{"attempt":23}',X'',NULL,1);
INSERT INTO "actions" VALUES(28,'Correct','{"number":1,"player":4,"parts":10,"won":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(29,'Replan','{"plan":{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"rounds":2,"scoring":"parts","bonus":5,"movement":"both","cards":true,"pace":2.5}}',X'',NULL,1);
INSERT INTO "actions" VALUES(30,'Card','{"player":1,"total":30,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(31,'Card','{"player":2,"total":30,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(32,'Card','{"player":3,"total":8,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(33,'Card','{"player":4,"total":9,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(34,'Card','{"player":5,"total":10,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(35,'Card','{"player":6,"total":11,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(36,'Card','{"player":7,"total":12,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(37,'Card','{"player":8,"total":13,"replaces":null}',X'',NULL,1);
INSERT INTO "actions" VALUES(38,'Announce','{}',X'',NULL,1);
INSERT INTO "actions" VALUES(39,'Settle','{"prize":"first"}',X'0603',NULL,1);
INSERT INTO "actions" VALUES(40,'Begin','{"id":"4a44bbfca01a","plan":{"rules":{"name":"Beetle","parts":[{"name":"body","faces":[1],"count":1,"per_roll":1,"needs":[]},{"name":"head","faces":[2],"count":1,"per_roll":1,"needs":["body"]},{"name":"leg","faces":[3],"count":6,"per_roll":1,"needs":["body"]},{"name":"eye","faces":[4],"count":2,"per_roll":1,"needs":["head"]},{"name":"feeler","faces":[5],"count":2,"per_roll":1,"needs":["head"]},{"name":"tail","faces":[6],"count":1,"per_roll":1,"needs":["body"]}],"about":"One for the body, two for the head","art":"beetle","shout":"Beetle!","recording":null,"dice":1,"sides":6,"roll_again":false},"rounds":12,"scoring":"parts","bonus":0,"movement":"both","cards":false,"pace":0.0},"kiosks":{},"asked":{}}',X'',NULL,1);
INSERT INTO "actions" VALUES(41,'Add','{"count":8,"here":true}',X'',NULL,1);
INSERT INTO "actions" VALUES(42,'Seat','{"shuffle":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(43,'Start','{"number":1,"practice":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(44,'Claim','{"attempt":43,"player":2,"joint":false}',X'',NULL,1);
INSERT INTO "actions" VALUES(45,'Score','{"attempt":43,"table":1,"parts":[4,13,7,9],"replaces":[]}',X'',NULL,1);
INSERT INTO "actions" VALUES(46,'Score','{"attempt":43,"table":2,"parts":[3,8,8,12],"replaces":[]}',X'',NULL,1);
INSERT INTO "actions" VALUES(47,'Finish','{"attempt":43}',X'',NULL,1);
INSERT INTO "actions" VALUES(48,'Start','{"number":2,"practice":false}',X'',NULL,1);
CREATE TABLE names (
    serial INTEGER NOT NULL REFERENCES actions,
    player INTEGER NOT NULL,
    name TEXT NOT NULL
);
INSERT INTO "names" VALUES(4,1,'Ann');
INSERT INTO "names" VALUES(4,2,'Ben');
INSERT INTO "names" VALUES(4,3,'Cy');
INSERT INTO "names" VALUES(4,4,'Di');
INSERT INTO "names" VALUES(4,5,'Ed');
INSERT INTO "names" VALUES(4,6,'Flo');
INSERT INTO "names" VALUES(4,7,'Guy');
INSERT INTO "names" VALUES(4,8,'Hal');
INSERT INTO "names" VALUES(4,9,'Ivy');
INSERT INTO "names" VALUES(5,1,'Zoë');
INSERT INTO "names" VALUES(41,1,'Ann');
INSERT INTO "names" VALUES(41,2,'Ben');
INSERT INTO "names" VALUES(41,3,'Cy');
INSERT INTO "names" VALUES(41,4,'Di');
INSERT INTO "names" VALUES(41,5,'Ed');
INSERT INTO "names" VALUES(41,6,'Flo');
INSERT INTO "names" VALUES(41,7,'Gus');
INSERT INTO "names" VALUES(41,8,'Siân');
COMMIT;
PRAGMA user_version = 1;
