BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('8');
CREATE TABLE entries (
	id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	version INTEGER NOT NULL, 
	time TEXT NOT NULL, 
	actor TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	round BIGINT NOT NULL, 
	body TEXT NOT NULL, 
	previous TEXT NOT NULL, 
	hash TEXT NOT NULL, branch INTEGER DEFAULT '0' NOT NULL, packed BLOB, 
	PRIMARY KEY (id)
);
INSERT INTO "entries" VALUES(1,'T',1,1,'2030-01-01T20:00:00.000Z','configuration','rules',1,'{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false}}','','abae72f0bd632a7b1f573fde6f3a389e39fb1d57655898f4fa8727954edb0772',0,NULL);
INSERT INTO "entries" VALUES(2,'T',2,1,'2030-01-01T20:00:00.000Z','shoe','device',1,'{"device":"shoe","online":true,"why":""}','abae72f0bd632a7b1f573fde6f3a389e39fb1d57655898f4fa8727954edb0772','5cf3ab608bb0de2e8366afe3f781bd30265cb64941de1f6ac5bac6c6258cb758',0,NULL);
INSERT INTO "entries" VALUES(3,'T',3,1,'2030-01-01T20:00:00.000Z','camera','device',1,'{"device":"camera","online":true,"why":""}','5cf3ab608bb0de2e8366afe3f781bd30265cb64941de1f6ac5bac6c6258cb758','015bcc13fbc4557699aff48c5104d407538d49ad3668aa65e1ccb089bc6bab5f',0,NULL);
INSERT INTO "entries" VALUES(4,'T',4,1,'2030-01-01T20:00:00.000Z','Dealer 1','dealer',1,'{"name":"Dealer 1"}','015bcc13fbc4557699aff48c5104d407538d49ad3668aa65e1ccb089bc6bab5f','e84716291962f5ebcb0cd2b334ef7379050c736d3269fca4cade9a7800ca5d7e',0,NULL);
INSERT INTO "entries" VALUES(5,'T',5,1,'2030-01-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","awaited":true,"seal":"bda2792227579de95c5e2758b8b60f4af28f01bf8e82e90198b7de8ec6822d76"}','e84716291962f5ebcb0cd2b334ef7379050c736d3269fca4cade9a7800ca5d7e','b7f85ef18e48cdc6730f4e2a4ebb788155e1b8fa7d88746eb8b6bb6e16e86da9',0,NULL);
INSERT INTO "entries" VALUES(6,'T',6,1,'2030-01-01T20:00:00.000Z','camera','card',1,'{"witness":"camera","track":1,"awaited":true}','b7f85ef18e48cdc6730f4e2a4ebb788155e1b8fa7d88746eb8b6bb6e16e86da9','7cc97b358000a4f3f59635aea80023ea8ab88fbd54b1073d4a1a3a0f3b0f0c8e',0,NULL);
INSERT INTO "entries" VALUES(7,'T',7,1,'2030-01-01T20:00:00.000Z','camera','seen',1,'{"zone":1,"cards":[{"track":1,"card":"TS","sure":true,"laid":0}]}','7cc97b358000a4f3f59635aea80023ea8ab88fbd54b1073d4a1a3a0f3b0f0c8e','17ccd5a2c2271106528c8dc694769e7ccbc0fa6f1ace38b7dfe0020d15bc69b8',0,NULL);
INSERT INTO "entries" VALUES(8,'T',8,1,'2030-01-01T20:00:00.000Z','camera','turn',1,'{"of":5,"card":"TS","salt":"34beed60bb511c0be601c1d1d4525fe4"}','17ccd5a2c2271106528c8dc694769e7ccbc0fa6f1ace38b7dfe0020d15bc69b8','d6e795bf2a5a1d326d3f84c1295eac2da0250522c8bc16071e697332cc34aa98',0,NULL);
INSERT INTO "entries" VALUES(9,'T',9,1,'2030-01-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","awaited":true,"seal":"a6e0f99b509f78ed02760289b16b179b4b56967afc7c593b46324b6a3b6c3b4f"}','d6e795bf2a5a1d326d3f84c1295eac2da0250522c8bc16071e697332cc34aa98','8d803ae96e8ad535202d6dfd60a72d9e74a037b4eafea52bfc264b530dd5143d',0,NULL);
INSERT INTO "entries" VALUES(10,'T',10,1,'2030-01-01T20:00:00.000Z','camera','card',1,'{"witness":"camera","track":2,"awaited":true}','8d803ae96e8ad535202d6dfd60a72d9e74a037b4eafea52bfc264b530dd5143d','f939e33d96895ffdf236d8fc2f8d21d35e2e0c947569b1ca3241f0643ea8e320',0,NULL);
INSERT INTO "entries" VALUES(11,'T',11,1,'2030-01-01T20:00:00.000Z','camera','seen',1,'{"zone":0,"cards":[{"track":2,"card":"7H","sure":true,"laid":1,"apart":true}]}','f939e33d96895ffdf236d8fc2f8d21d35e2e0c947569b1ca3241f0643ea8e320','c0471a73513efe2a8185fae6b1735a05b84e5b078ce66480b6be6ecf428cfdeb',0,NULL);
INSERT INTO "entries" VALUES(12,'T',12,1,'2030-01-01T20:00:00.000Z','camera','turn',1,'{"of":9,"card":"7H","salt":"08e17f0b657d16c70163b6942a79e4a2"}','c0471a73513efe2a8185fae6b1735a05b84e5b078ce66480b6be6ecf428cfdeb','232a28a6cd51db14d4fe3ab92ba015194600ebf2f5305cc194c0a3a13c6b42ed',0,NULL);
INSERT INTO "entries" VALUES(13,'T',13,1,'2030-01-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","awaited":true,"seal":"146f4312e8dbb1337acdb8d8e621bed97bf63b6d87ae12bb04b7adb179f5124b"}','232a28a6cd51db14d4fe3ab92ba015194600ebf2f5305cc194c0a3a13c6b42ed','6d4b3cb86ed5429cf9f74434ac895ba642563aa024252bc8276c5f51fb3d7607',0,NULL);
INSERT INTO "entries" VALUES(14,'T',14,1,'2030-01-01T20:00:00.000Z','camera','card',1,'{"witness":"camera","track":3,"awaited":true}','6d4b3cb86ed5429cf9f74434ac895ba642563aa024252bc8276c5f51fb3d7607','a541a460b43b46f7ee74b7de69300dc64167995506964d3204dfddc3ea9207fd',0,NULL);
INSERT INTO "entries" VALUES(15,'T',15,1,'2030-01-01T20:00:00.000Z','camera','seen',1,'{"zone":1,"cards":[{"track":1,"card":"TS","sure":true,"laid":0},{"track":3,"card":"9D","sure":true,"laid":2,"on":1}]}','a541a460b43b46f7ee74b7de69300dc64167995506964d3204dfddc3ea9207fd','3df5134df53ac1151449e97b89189b0a3e1dc2e52ef8dad8d78da160dde78972',0,NULL);
INSERT INTO "entries" VALUES(16,'T',16,1,'2030-01-01T20:00:00.000Z','camera','turn',1,'{"of":13,"card":"9D","salt":"aa91e3916f91dd6878c5f2e26ac8cbea"}','3df5134df53ac1151449e97b89189b0a3e1dc2e52ef8dad8d78da160dde78972','cef52d5d99f8aad7a9214dd0af9a42ac804ae6fba1cc92ea2ae98dbf94bedce7',0,NULL);
INSERT INTO "entries" VALUES(17,'T',17,1,'2030-01-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","awaited":true,"seal":"221042874febad1363a3e7c9cc32969ede7ec54add2fc6c33486cd8f2b177ec6"}','cef52d5d99f8aad7a9214dd0af9a42ac804ae6fba1cc92ea2ae98dbf94bedce7','0fdbeef7eb5f95fe9cc3a1a0ab30987e2c0151af7887dc837fd3bc3a9defbeab',0,NULL);
INSERT INTO "entries" VALUES(18,'T',18,1,'2030-01-01T20:00:00.000Z','camera','card',1,'{"witness":"camera","track":4,"awaited":true}','0fdbeef7eb5f95fe9cc3a1a0ab30987e2c0151af7887dc837fd3bc3a9defbeab','972f02c20dead76f78fd158d524e129b48bc4f755bf6b411983168fe3586e55b',0,NULL);
INSERT INTO "entries" VALUES(19,'T',19,1,'2030-01-01T20:00:00.000Z','camera','seen',1,'{"zone":0,"cards":[{"track":2,"card":"7H","sure":true,"laid":1,"apart":true},{"track":4,"card":"KC","sure":true,"laid":3,"on":2,"apart":true}]}','972f02c20dead76f78fd158d524e129b48bc4f755bf6b411983168fe3586e55b','825a72de5e2f985e4bb06c70e192bc4c4a9a76129d6d35580428e0a2cf51bf41',0,NULL);
INSERT INTO "entries" VALUES(20,'T',20,1,'2030-01-01T20:00:00.000Z','camera','turn',1,'{"of":17,"card":"KC","salt":"8a4c0b1397918ae54e9d21348c0995c1"}','825a72de5e2f985e4bb06c70e192bc4c4a9a76129d6d35580428e0a2cf51bf41','06e0a8ce630794e2a53eb6e05ac0456fe771e6345299b40242e6a974a1fc1fe9',0,NULL);
INSERT INTO "entries" VALUES(21,'T',21,1,'2030-01-01T20:00:00.000Z','camera','swept',1,'{}','06e0a8ce630794e2a53eb6e05ac0456fe771e6345299b40242e6a974a1fc1fe9','16c4b7523f2996b349998664bf77dca66b0422d95ebb67534c70b4444baae62d',0,NULL);
INSERT INTO "entries" VALUES(22,'T',22,1,'2030-01-01T20:00:00.000Z','camera','round',1,'{"number":1,"revision":1,"time":"2030-01-01T20:00:00.000Z","dealer":"Dealer 1","outcome":"sure","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a","card TS","card 7H","card 9D","stand","card KC"],"evidence":[[5,"both"],[9,"both"],[13,"both"],[17,"both"]],"results":{"net":{"1a":null},"hands":{"1":[["TS","9D"]],"bank":[["7H","KC"]]},"stakes":{"1a":null},"reasons":{"1a":[{"bet":"main","reason":"19 beats 17, 1:1","amount":null}]},"currency":"EUR","void":false},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null}','16c4b7523f2996b349998664bf77dca66b0422d95ebb67534c70b4444baae62d','e36c3cb71d8240ef210dc5afc53b25479015f3f8156e18deed8461d447cc7d63',0,NULL);
INSERT INTO "entries" VALUES(23,'T',23,1,'2030-01-01T20:00:00.000Z','test','stake',1,'{"wager":"bet 1a 25"}','e36c3cb71d8240ef210dc5afc53b25479015f3f8156e18deed8461d447cc7d63','1ebfc44d1f643b939d0128196f68a80b21bab96910e712cd37d9708fabd3810a',0,NULL);
INSERT INTO "entries" VALUES(24,'T',24,1,'2030-01-01T20:00:00.000Z','test','round',1,'{"number":1,"revision":2,"time":"2030-01-01T20:00:00.000Z","dealer":"Dealer 1","outcome":"sure","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 25","card TS","card 7H","card 9D","stand","card KC"],"evidence":[[5,"both"],[9,"both"],[13,"both"],[17,"both"]],"results":{"net":{"1a":"25.00"},"hands":{"1":[["TS","9D"]],"bank":[["7H","KC"]]},"stakes":{"1a":"25.00"},"reasons":{"1a":[{"bet":"main","reason":"19 beats 17, 1:1 on 25","amount":"25.00"}]},"currency":"EUR","void":false},"paid":{},"late":["1a"],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null}','1ebfc44d1f643b939d0128196f68a80b21bab96910e712cd37d9708fabd3810a','04772fd5f0db37427fde6c8fe92c93f3a946301d76e371a8c8b62ff0e20dad84',0,NULL);
INSERT INTO "entries" VALUES(25,'T',25,1,'2030-01-01T20:00:00.000Z','kiosk','gap',2,'{"cause":"restart"}','04772fd5f0db37427fde6c8fe92c93f3a946301d76e371a8c8b62ff0e20dad84','1f2987e6b1fe1de477951e5e635ea67dee3feabd07e0b529ca1b7e660abbdae3',0,NULL);
INSERT INTO "entries" VALUES(26,'T',26,1,'2030-01-01T20:00:00.000Z','shoe','device',2,'{"device":"shoe","online":true,"why":""}','1f2987e6b1fe1de477951e5e635ea67dee3feabd07e0b529ca1b7e660abbdae3','b33cd2539f91de7977778ca84339ac796b10b326d6830366cbaa70b51d218e81',0,NULL);
INSERT INTO "entries" VALUES(27,'T',27,1,'2030-01-01T20:00:00.000Z','test','key',2,'{"key":"CONFIRM","clears":[]}','b33cd2539f91de7977778ca84339ac796b10b326d6830366cbaa70b51d218e81','a94c5f7d72baec7000180f894d3747b5be83ae271df46c36f458296d8f466b56',0,NULL);
INSERT INTO "entries" VALUES(28,'T',28,1,'2030-01-01T20:01:00.000Z','test','bet',2,'{"move":"bet 1a 10"}','a94c5f7d72baec7000180f894d3747b5be83ae271df46c36f458296d8f466b56','3c8baf5c7eadb58476aad1540720dbfd0e7a35dd83d68fe9d42562899556e6dd',0,NULL);
INSERT INTO "entries" VALUES(29,'T',29,1,'2030-01-01T20:01:00.000Z','test','bet',2,'{"move":"side 1a perfect_pairs 2"}','3c8baf5c7eadb58476aad1540720dbfd0e7a35dd83d68fe9d42562899556e6dd','6cd13201bb1ddb209c8853c1642f9b0d57cf10d3387829f78fdf80323f1935b6',0,NULL);
INSERT INTO "entries" VALUES(30,'T',30,1,'2030-01-01T20:01:00.000Z','test','bet',2,'{"move":"bet 1b 5"}','6cd13201bb1ddb209c8853c1642f9b0d57cf10d3387829f78fdf80323f1935b6','10038c830070eda48d0dbce17e61029420cb58b27fcbd57aca7c0f4d30ac19db',0,NULL);
INSERT INTO "entries" VALUES(31,'T',31,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"8S"}','10038c830070eda48d0dbce17e61029420cb58b27fcbd57aca7c0f4d30ac19db','31b2bab80d68d66a6fb2eb00631f101f400c9ff9439e45a225db6e2e60ae7ad1',0,NULL);
INSERT INTO "entries" VALUES(32,'T',32,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"6H"}','31b2bab80d68d66a6fb2eb00631f101f400c9ff9439e45a225db6e2e60ae7ad1','fd24258ae295168526f31d20f2990fff4e58212f1f65e36852c6311b64bb610a',0,NULL);
INSERT INTO "entries" VALUES(33,'T',33,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"8D"}','fd24258ae295168526f31d20f2990fff4e58212f1f65e36852c6311b64bb610a','99106c69921946d217dc97bab766b88a01f58bb787be337490056a1a3b4cf96f',0,NULL);
INSERT INTO "entries" VALUES(34,'T',34,1,'2030-01-01T20:01:00.000Z','test','move',2,'{"move":"split without 1b"}','99106c69921946d217dc97bab766b88a01f58bb787be337490056a1a3b4cf96f','2616e61720168c8f3774bf5fb1700458914721b20f63483233043e5d79a413e2',0,NULL);
INSERT INTO "entries" VALUES(35,'T',35,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"3C"}','2616e61720168c8f3774bf5fb1700458914721b20f63483233043e5d79a413e2','f24328d348805fdcb824d92d0431e0d9949a139be1b1d082a739e8371476b48c',0,NULL);
INSERT INTO "entries" VALUES(36,'T',36,1,'2030-01-01T20:01:00.000Z','test','move',2,'{"move":"double"}','f24328d348805fdcb824d92d0431e0d9949a139be1b1d082a739e8371476b48c','dfec0a2c8ba7840494fb140a6b5d3c61e5cdc168a2310c1becf5c2ccd705a4cf',0,NULL);
INSERT INTO "entries" VALUES(37,'T',37,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"TD"}','dfec0a2c8ba7840494fb140a6b5d3c61e5cdc168a2310c1becf5c2ccd705a4cf','7bf938e96dcc86d21ab06c421128d4bb0110bc3faec13d1ccb1e969bdf3820f5',0,NULL);
INSERT INTO "entries" VALUES(38,'T',38,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"9H"}','7bf938e96dcc86d21ab06c421128d4bb0110bc3faec13d1ccb1e969bdf3820f5','00730e03651b96c9f7f5319bdca0b21de6a00d92b1ccdc3a5540d33adeaddac1',0,NULL);
INSERT INTO "entries" VALUES(39,'T',39,1,'2030-01-01T20:01:00.000Z','test','move',2,'{"move":"stand"}','00730e03651b96c9f7f5319bdca0b21de6a00d92b1ccdc3a5540d33adeaddac1','0f7442bb201c779bc7512dbdef9cd24dde2a9487f271f1db2054c8c9b551cb65',0,NULL);
INSERT INTO "entries" VALUES(40,'T',40,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"KC"}','0f7442bb201c779bc7512dbdef9cd24dde2a9487f271f1db2054c8c9b551cb65','08a5e3cc4ed3ff7df36256d5c43a7bd040640e8a6b9143e907aa3063e8f339e9',0,NULL);
INSERT INTO "entries" VALUES(41,'T',41,1,'2030-01-01T20:01:00.000Z','test','card',2,'{"witness":"posted","card":"7C"}','08a5e3cc4ed3ff7df36256d5c43a7bd040640e8a6b9143e907aa3063e8f339e9','41f76cc7f375bbb37d3bd87d709de80465a94e91963bb855e26e988da866b92a',0,NULL);
INSERT INTO "entries" VALUES(42,'T',42,1,'2030-01-01T20:01:00.000Z','test','alert',2,'{"code":"mispay","text":{"text":"Mispay on {who}: {paid} paid, {due} due","words":{"who":"1a"},"money":{"paid":"50","due":"42.00"}}}','41f76cc7f375bbb37d3bd87d709de80465a94e91963bb855e26e988da866b92a','226a6f676ea0570ec597abbbd7ac6536b0e571f1b8024a13172d54d1e47cc717',0,NULL);
INSERT INTO "entries" VALUES(43,'T',43,1,'2030-01-01T20:01:00.000Z','test','round',2,'{"number":2,"revision":1,"time":"2030-01-01T20:01:00.000Z","dealer":"Dealer 1","outcome":"sure","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[1],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 10","bet 1b 5","side 1a perfect_pairs 2","card 8S","card 6H","card 8D","split without 1b","card 3C","double","card TD","card 9H","stand","card KC","card 7C"],"evidence":[[31,"posted"],[32,"posted"],[33,"posted"],[35,"posted"],[37,"posted"],[38,"posted"],[40,"posted"],[41,"posted"]],"results":{"net":{"1a":"42.00","1b":"10.00"},"hands":{"1":[["8S","3C","TD"],["8D","9H"]],"bank":[["6H","KC","7C"]]},"stakes":{"1a":"10.00","1b":"5.00"},"reasons":{"1a":[{"bet":"main","reason":"bank busts with 23, 1:1 on 20","amount":"20.00"},{"bet":"main","reason":"bank busts with 23, 1:1 on 10","amount":"10.00"},{"bet":"perfect_pairs","reason":"Perfect Pairs, mixed pair, 6:1 on 2","amount":"12.00"}],"1b":[{"bet":"main","reason":"bank busts with 23, 1:1 on 10","amount":"10.00"}]},"currency":"EUR","void":false},"paid":{"1a":"50"},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null}','226a6f676ea0570ec597abbbd7ac6536b0e571f1b8024a13172d54d1e47cc717','8b307103a4c6b0b71f1fafdae1df5d98084d72be85e6ce57cd1a08625f8f2ac2',0,NULL);
INSERT INTO "entries" VALUES(44,'T',44,1,'2030-01-01T20:02:00.000Z','test','boxes',3,'{"boxes":[1,2]}','8b307103a4c6b0b71f1fafdae1df5d98084d72be85e6ce57cd1a08625f8f2ac2','f975e66b2d917c8b552ae812ad95efbe06c8e9745b60e3c831fb6cf4f1bc2f4f',0,NULL);
INSERT INTO "entries" VALUES(45,'T',45,1,'2030-01-01T20:02:00.000Z','test','stake',3,'{"wager":"bet 1a 7.50"}','f975e66b2d917c8b552ae812ad95efbe06c8e9745b60e3c831fb6cf4f1bc2f4f','590c302c5f5f07d37960f5e7926808ad67167f30c2aa2a429990b6b59f90fc18',0,NULL);
INSERT INTO "entries" VALUES(46,'T',46,1,'2030-01-01T20:02:00.000Z','shoe','card',3,'{"witness":"shoe","card":"AS"}','590c302c5f5f07d37960f5e7926808ad67167f30c2aa2a429990b6b59f90fc18','b06bd43a4f6dfb4e600ab8d53e8cd8c3b61bb74d2898453cddc11ce79224dcc7',0,NULL);
INSERT INTO "entries" VALUES(47,'T',47,1,'2030-01-01T20:02:00.000Z','shoe','card',3,'{"witness":"shoe","card":"9C"}','b06bd43a4f6dfb4e600ab8d53e8cd8c3b61bb74d2898453cddc11ce79224dcc7','401192a331a7c993f4dd5d589e7181b3ed9e77fc0b52e12f82510deae773bb22',0,NULL);
INSERT INTO "entries" VALUES(48,'T',48,1,'2030-01-01T20:02:00.000Z','shoe','card',3,'{"witness":"shoe","card":"7H"}','401192a331a7c993f4dd5d589e7181b3ed9e77fc0b52e12f82510deae773bb22','da96e9563f0cfcaed432328f41745ba212ca11766b11dbf0998ce98ab24946d4',0,NULL);
INSERT INTO "entries" VALUES(49,'T',49,1,'2030-01-01T20:02:00.000Z','shoe','card',3,'{"witness":"shoe","card":"KD"}','da96e9563f0cfcaed432328f41745ba212ca11766b11dbf0998ce98ab24946d4','eaece14159d21055df258b263d9fd30645658698b111923a509ad428efd88497',0,NULL);
INSERT INTO "entries" VALUES(50,'T',50,1,'2030-01-01T20:02:00.000Z','shoe','card',3,'{"witness":"shoe","card":"5D"}','eaece14159d21055df258b263d9fd30645658698b111923a509ad428efd88497','1166438030f3449064f1acd0f21365d212fbd1a954f243f5ff956b74460ef406',0,NULL);
INSERT INTO "entries" VALUES(51,'T',51,1,'2030-01-01T20:02:00.000Z','test','alert',3,'{"code":"correction","text":{"text":"Replace {old}, as it was read, by {new}","words":{"old":"5D","new":"TD"}},"by":"Supervisor","reason":"a test"}','1166438030f3449064f1acd0f21365d212fbd1a954f243f5ff956b74460ef406','7ca1056d228c1b83846754b5e4b3c79f164866734bce4ffd70484965ed6f3cd8',0,NULL);
INSERT INTO "entries" VALUES(52,'T',52,1,'2030-01-01T20:02:00.000Z','test','replace',3,'{"of":50,"card":"TD"}','7ca1056d228c1b83846754b5e4b3c79f164866734bce4ffd70484965ed6f3cd8','c38e328c61d4c00529739305e90a4a8e2db7cd29c1686b622d7269eae8e2dd7c',0,NULL);
INSERT INTO "entries" VALUES(53,'T',53,1,'2030-01-01T20:02:00.000Z','shoe','card',3,'{"witness":"shoe","card":"QC"}','c38e328c61d4c00529739305e90a4a8e2db7cd29c1686b622d7269eae8e2dd7c','d1053ae0cbce75290d4e5a1aa84beead2d44efaf5cd4b37d51aff65755c91743',0,NULL);
INSERT INTO "entries" VALUES(54,'T',54,1,'2030-01-01T20:02:00.000Z','test','key',3,'{"key":"PAY"}','d1053ae0cbce75290d4e5a1aa84beead2d44efaf5cd4b37d51aff65755c91743','258f13d03953df24cbec665b756392ab84f693ce9295b1ffd4a895365ecbef75',0,NULL);
INSERT INTO "entries" VALUES(55,'T',55,1,'2030-01-01T20:02:00.000Z','test','round',3,'{"number":3,"revision":1,"time":"2030-01-01T20:02:00.000Z","dealer":"Dealer 1","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[1],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 7.50","bet 2a","card AS","card 9C","card 7H","card KD","card TD","stand","card QC"],"evidence":[[46,"shoe"],[47,"shoe"],[48,"shoe"],[49,"shoe"],[50,"shoe"],[53,"shoe"]],"results":{"net":{"1a":"11.50","2a":null},"hands":{"1":[["AS","KD"]],"2":[["9C","TD"]],"bank":[["7H","QC"]]},"stakes":{"1a":"7.50","2a":null},"reasons":{"1a":[{"bet":"main","reason":"blackjack, 3:2 on 7.50","amount":"11.50"}],"2a":[{"bet":"main","reason":"19 beats 17, 1:1","amount":null}]},"currency":"EUR","void":false},"paid":{},"late":[],"corrections":1,"check":[],"boxes":[1,2],"burn_due":0,"cut":false,"shoe":null}','258f13d03953df24cbec665b756392ab84f693ce9295b1ffd4a895365ecbef75','6d10e9ea7b85c0745ac924f4361c24c919ec39023eb5e35e5c86ada849e4f32d',0,NULL);
INSERT INTO "entries" VALUES(56,'T',56,1,'2030-01-01T20:03:00.000Z','shoe','card',4,'{"witness":"shoe","card":"2S"}','6d10e9ea7b85c0745ac924f4361c24c919ec39023eb5e35e5c86ada849e4f32d','795e5bd1ca9ce0a084f33edef916ff8d27000c5a5168209576ad73c97d9b554a',0,NULL);
INSERT INTO "entries" VALUES(57,'T',57,1,'2030-01-01T20:03:00.000Z','shoe','card',4,'{"witness":"shoe","card":"3S"}','795e5bd1ca9ce0a084f33edef916ff8d27000c5a5168209576ad73c97d9b554a','48b8b54ed5c7cfeb872b69bf16f3be8a6549f6ab69c6e5b01b5ede7e6f3bceef',0,NULL);
INSERT INTO "entries" VALUES(58,'T',58,1,'2030-01-01T20:03:00.000Z','shoe','card',4,'{"witness":"shoe","card":"4S"}','48b8b54ed5c7cfeb872b69bf16f3be8a6549f6ab69c6e5b01b5ede7e6f3bceef','b81c54524431de76ce2e0bc804b694b3e8181fd67f904166a774f145c02d14e9',0,NULL);
INSERT INTO "entries" VALUES(59,'T',59,1,'2030-01-01T20:03:00.000Z','test','key',4,'{"key":"PAY"}','b81c54524431de76ce2e0bc804b694b3e8181fd67f904166a774f145c02d14e9','f59153def26b77d36ca65375f77a615ac52c136f05d1fdf17bd7012b58286e3d',0,NULL);
INSERT INTO "entries" VALUES(60,'T',60,1,'2030-01-01T20:03:00.000Z','test','key',4,'{"key":"PAY"}','f59153def26b77d36ca65375f77a615ac52c136f05d1fdf17bd7012b58286e3d','c63ba154450019482d40525fa055dfb0fe87aa71100888d0f24689fc3ec64b41',0,NULL);
INSERT INTO "entries" VALUES(61,'T',61,1,'2030-01-01T20:03:00.000Z','test','alert',4,'{"code":"not_followed","text":{"text":"Round {number} was not followed","words":{"number":"4"}}}','c63ba154450019482d40525fa055dfb0fe87aa71100888d0f24689fc3ec64b41','4d0f0b9750b5ac2c8fffe4c151c8d4d4b6816787f8f7751e6566d6cfcf3889da',0,NULL);
INSERT INTO "entries" VALUES(62,'T',62,1,'2030-01-01T20:03:00.000Z','test','round',4,'{"number":4,"revision":1,"time":"2030-01-01T20:03:00.000Z","dealer":"Dealer 1","outcome":"not_followed","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[1,2],"burn_due":0},"shoe_moves":[],"moves":[],"evidence":[],"results":null,"paid":{},"late":[],"corrections":0,"check":["PAY was pressed, but the bank''s hand is not finished"],"boxes":[1,2],"burn_due":0,"cut":false,"shoe":null}','4d0f0b9750b5ac2c8fffe4c151c8d4d4b6816787f8f7751e6566d6cfcf3889da','8af7842d4eadac8d64b1fdc9a502d062685f9d0acd750ff948fe2186c17272f8',0,NULL);
INSERT INTO "entries" VALUES(63,'T',63,1,'2030-01-01T20:04:00.000Z','test','bet',5,'{"move":"bet 3a 20"}','8af7842d4eadac8d64b1fdc9a502d062685f9d0acd750ff948fe2186c17272f8','9dd1e9a46bfa2042189f34a4c500408b01f3ae36ac7ea0b12b0db038b7ce71f2',0,NULL);
INSERT INTO "entries" VALUES(64,'T',64,1,'2030-01-01T20:04:00.000Z','test','move',5,'{"move":"void"}','9dd1e9a46bfa2042189f34a4c500408b01f3ae36ac7ea0b12b0db038b7ce71f2','3ea3e0d810d7e9628be1f79ec29ef1567ceec454a6d8bcf21fe54a5641b60c82',0,NULL);
INSERT INTO "entries" VALUES(65,'T',65,1,'2030-01-01T20:04:00.000Z','test','alert',5,'{"code":"void","text":{"text":"Round {number} was voided","words":{"number":"5"}}}','3ea3e0d810d7e9628be1f79ec29ef1567ceec454a6d8bcf21fe54a5641b60c82','0e5ebdb83c9fb1cfdbbb39c804c792827dcab3f23999d740b2ca693185c8505b',0,NULL);
INSERT INTO "entries" VALUES(66,'T',66,1,'2030-01-01T20:04:00.000Z','test','round',5,'{"number":5,"revision":1,"time":"2030-01-01T20:04:00.000Z","dealer":"Dealer 1","outcome":"void","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"2","max_bet":"100","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["perfect_pairs"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[1,2],"burn_due":0},"shoe_moves":[],"moves":["bet 3a 20","void"],"evidence":[],"results":{"net":{"3a":"0.00"},"hands":{"bank":[[]]},"stakes":{"3a":"20.00"},"reasons":{"3a":[{"bet":"main","reason":"round void","amount":"0.00"}]},"currency":"EUR","void":true},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[3],"burn_due":0,"cut":false,"shoe":null}','0e5ebdb83c9fb1cfdbbb39c804c792827dcab3f23999d740b2ca693185c8505b','60bb03daa6500305c58677b2749e4fa4a5ac81db25213e4e3edc67334568ac6f',0,NULL);
INSERT INTO "entries" VALUES(67,'T',67,1,'2030-01-01T20:05:00.000Z','test','rules',6,'{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","insurance":"up_to_half","even_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false}}','60bb03daa6500305c58677b2749e4fa4a5ac81db25213e4e3edc67334568ac6f','361ab8801e88618fd8f06a60b32383f0904e70d2e58e04a371d558988ac29541',0,NULL);
INSERT INTO "entries" VALUES(68,'T',68,1,'2030-01-01T20:05:00.000Z','test','key',6,'{"key":"SHUFFLE","burn":1}','361ab8801e88618fd8f06a60b32383f0904e70d2e58e04a371d558988ac29541','cca4bdb2746000f068b0074e180500477d785b99ecc25e78dd10eb745763f0e2',0,NULL);
INSERT INTO "entries" VALUES(69,'T',69,1,'2030-01-01T20:05:00.000Z','shoe','card',6,'{"witness":"shoe"}','cca4bdb2746000f068b0074e180500477d785b99ecc25e78dd10eb745763f0e2','40891430673568e0661f7708c5d133a5f22e5ebbc4f08182e4b8388011ce2fe8',0,NULL);
INSERT INTO "entries" VALUES(70,'T',70,1,'2030-01-01T20:05:00.000Z','test','bet',6,'{"move":"bet 1a 10"}','40891430673568e0661f7708c5d133a5f22e5ebbc4f08182e4b8388011ce2fe8','1b2a9f5d066902e30f1024758af4cb8f675725a59a1be640fb84f7017e0334d2',0,NULL);
INSERT INTO "entries" VALUES(71,'T',71,1,'2030-01-01T20:05:00.000Z','shoe','card',6,'{"witness":"shoe","seal":"9fa6ae3144df301863c5ca90bcb6bb8b133de966affae81fffd33a1e824e714b"}','1b2a9f5d066902e30f1024758af4cb8f675725a59a1be640fb84f7017e0334d2','18631270abf8111f752e59de19bad542c89779cc8b278392aad83a7826c4e4cf',0,NULL);
INSERT INTO "entries" VALUES(72,'T',72,1,'2030-01-01T20:05:00.000Z','shoe','card',6,'{"witness":"shoe","seal":"9aefbab8589387a8da3e2e25cee5edfe0bd3ad4bf397c757a5d94d5965d05d00"}','18631270abf8111f752e59de19bad542c89779cc8b278392aad83a7826c4e4cf','d6c904f2d33f847a75422815f05c955190c0cbf1b638b3738b2a2613d750281d',0,NULL);
INSERT INTO "entries" VALUES(73,'T',73,1,'2030-01-01T20:05:00.000Z','shoe','card',6,'{"witness":"shoe","seal":"efdd51c42c5cacbf0d0d923c83727340fff5fe513ecba975459d83560522f86d"}','d6c904f2d33f847a75422815f05c955190c0cbf1b638b3738b2a2613d750281d','8af99148a7cfac5f27acf2bae8f497c3ca60a2312a56810b798107c1871034a2',0,NULL);
INSERT INTO "entries" VALUES(74,'T',74,1,'2030-01-01T20:05:00.000Z','shoe','card',6,'{"witness":"shoe","seal":"bdc3c95df1cf3065113a6419f124b39d528bb7374723aae5ec904c9be768bd32"}','8af99148a7cfac5f27acf2bae8f497c3ca60a2312a56810b798107c1871034a2','2370a211ca415b9980e2aa763148ed9d9e271e7b45d58a6701a809fa6ff22d2a',0,NULL);
INSERT INTO "entries" VALUES(75,'T',75,1,'2030-01-01T20:05:00.000Z','test','key',6,'{"key":"CONFIRM","clears":[]}','2370a211ca415b9980e2aa763148ed9d9e271e7b45d58a6701a809fa6ff22d2a','e68bfe609fdab3b119c3bbfd748b52798f6403712fd0849cdc8a4ff75d2328d7',0,NULL);
INSERT INTO "entries" VALUES(76,'T',76,1,'2030-01-01T20:05:00.000Z','test','turn',6,'{"of":71,"card":"TS","salt":"94df54512f556b7017b82d9bde4ed9fc"}','e68bfe609fdab3b119c3bbfd748b52798f6403712fd0849cdc8a4ff75d2328d7','4809e3581334be5178dc2672d02db6a75d1258e5ec144bec92f281de458331ae',0,NULL);
INSERT INTO "entries" VALUES(77,'T',77,1,'2030-01-01T20:05:00.000Z','test','turn',6,'{"of":72,"card":"6H","salt":"c2ec4338812bb2d3034dfd9ade8b9c7b"}','4809e3581334be5178dc2672d02db6a75d1258e5ec144bec92f281de458331ae','87b9165369181174a4361be708d23f654f22cad2116112bc50b4dbcec58f30ab',0,NULL);
INSERT INTO "entries" VALUES(78,'T',78,1,'2030-01-01T20:05:00.000Z','test','turn',6,'{"of":73,"card":"9D","salt":"4bd69d73d8ba11c1e367770b684c28fc"}','87b9165369181174a4361be708d23f654f22cad2116112bc50b4dbcec58f30ab','8da57a161f06c77e24d2748bed001aea3b794eaf65e06936117bb9db0edaf868',0,NULL);
INSERT INTO "entries" VALUES(79,'(pit)',1,1,'2030-01-01T20:05:00.000Z','Supervisor 1','read',0,'{"text":[{"text":"Read round {number} of {table}","words":{"number":"1","table":"T"}}]}','','196c4981afd9c65f9123047364409f293f89d0ad3b35cb110db7a002259aada9',0,NULL);
INSERT INTO "entries" VALUES(80,'U',1,1,'2030-01-31T20:00:00.000Z','configuration','rules',1,'{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true}}','','8c825e9662cb51ce2c3d99985f6e1cc6c1a055736eef6552dfe5af310efb65a8',0,NULL);
INSERT INTO "entries" VALUES(81,'U',2,1,'2030-01-31T20:00:00.000Z','Dealer 1','dealer',1,'{"name":"Dealer 1","person":1}','8c825e9662cb51ce2c3d99985f6e1cc6c1a055736eef6552dfe5af310efb65a8','d98aeeb3a3ff05a8146ae87d42a38945b64105b9e3c723f4b69f28c591985f73',0,NULL);
INSERT INTO "entries" VALUES(82,'U',3,1,'2030-01-31T20:00:00.000Z','Dealer 1','stake',1,'{"wager":"bet 1a 10"}','d98aeeb3a3ff05a8146ae87d42a38945b64105b9e3c723f4b69f28c591985f73','8ce5f71c978e7de2e96f0a0d7d5c6bc495305842073a1dd8a0a2bddb3c9a8f4a',0,NULL);
INSERT INTO "entries" VALUES(83,'U',4,1,'2030-01-31T20:00:00.000Z','Dealer 1','card',1,'{"witness":"keyed","card":"QH"}','8ce5f71c978e7de2e96f0a0d7d5c6bc495305842073a1dd8a0a2bddb3c9a8f4a','116afa75ef74b1798419796ba719ca1f2121f5b490e93720150f04450ad91f8f',0,NULL);
INSERT INTO "entries" VALUES(84,'U',5,1,'2030-01-31T20:00:00.000Z','Dealer 1','card',1,'{"witness":"keyed","card":"AS"}','116afa75ef74b1798419796ba719ca1f2121f5b490e93720150f04450ad91f8f','2665d7a559e02bf41db6fb3372614591213acf94596f718023a42fbb8ca0b2b4',0,NULL);
INSERT INTO "entries" VALUES(85,'U',6,1,'2030-01-31T20:00:00.000Z','Dealer 1','card',1,'{"witness":"keyed","card":"QH"}','2665d7a559e02bf41db6fb3372614591213acf94596f718023a42fbb8ca0b2b4','83930b8f62bf193fb35957cefa2f180dbeabd0176781cc7504b6d7b3c5fcd8b7',0,NULL);
INSERT INTO "entries" VALUES(86,'U',7,1,'2030-01-31T20:00:00.000Z','Dealer 1','card',1,'{"witness":"keyed"}','83930b8f62bf193fb35957cefa2f180dbeabd0176781cc7504b6d7b3c5fcd8b7','00e9c2b780ad6b5354dc12630b3b45b5cb66a66c2c20046b311a7b2510f94ea3',0,NULL);
INSERT INTO "entries" VALUES(87,'U',8,1,'2030-01-31T20:00:00.000Z','Dealer 1','key',1,'{"key":"PEEK"}','00e9c2b780ad6b5354dc12630b3b45b5cb66a66c2c20046b311a7b2510f94ea3','d9adf9b0d7775cb6318222aa18379c824745083fa660113a1dc1500dd4329593',0,NULL);
INSERT INTO "entries" VALUES(88,'U',9,1,'2030-01-31T20:00:00.000Z','Dealer 1','key',1,'{"key":"PEEK NONE"}','d9adf9b0d7775cb6318222aa18379c824745083fa660113a1dc1500dd4329593','6d70655882a4504f622fcbbddc896cc3a43b01c4245d52b32ff86d908773e2f2',0,NULL);
INSERT INTO "entries" VALUES(89,'U',10,1,'2030-01-31T20:00:00.000Z','Dealer 1','stake',1,'{"wager":"bet 1a 20"}','6d70655882a4504f622fcbbddc896cc3a43b01c4245d52b32ff86d908773e2f2','35dcca8d2ecad3a75102951892164cd41416208791557367baa03fa5540a8f13',0,NULL);
INSERT INTO "entries" VALUES(90,'U',11,1,'2030-01-31T20:00:00.000Z','Dealer 1','restake',1,'{"who":"1a","bet":"main","was":"10","now":"20","cards":["QH","AS","QH"]}','35dcca8d2ecad3a75102951892164cd41416208791557367baa03fa5540a8f13','ec4df1fa99ecee1a2ea397557eed013972cd2702ed25856c1d8429fa6fe46e59',0,NULL);
INSERT INTO "entries" VALUES(91,'U',12,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',1,'{"code":"changed","text":{"text":"The stake of {wager} went from {was} to {now}, with {cards} showing","words":{"wager":"1a","cards":"QH AS QH"},"money":{"was":"10","now":"20"}},"by":"Supervisor","reason":"a test"}','ec4df1fa99ecee1a2ea397557eed013972cd2702ed25856c1d8429fa6fe46e59','afba924aa66e836d43dc3ed74e3a4ce7a07fa4630f374e49dcfe3d6d01c33c1c',0,NULL);
INSERT INTO "entries" VALUES(92,'U',13,1,'2030-01-31T20:00:00.000Z','Dealer 1','key',1,'{"key":"BANK"}','afba924aa66e836d43dc3ed74e3a4ce7a07fa4630f374e49dcfe3d6d01c33c1c','51c7a61ec3ade7631b98f4b5c8b1f3b60227caf93e1bc92408cba04b7942ed78',0,NULL);
INSERT INTO "entries" VALUES(93,'U',14,1,'2030-01-31T20:00:00.000Z','Dealer 1','replace',1,'{"of":7,"card":"8D","turned":true}','51c7a61ec3ade7631b98f4b5c8b1f3b60227caf93e1bc92408cba04b7942ed78','69884309e6afb4e5f9490ca5bfd673f12670d081cd75edc780d1b2c42014598f',0,NULL);
INSERT INTO "entries" VALUES(94,'U',15,1,'2030-01-31T20:00:00.000Z','Dealer 1','key',1,'{"key":"PAY"}','69884309e6afb4e5f9490ca5bfd673f12670d081cd75edc780d1b2c42014598f','0da880ae6b76f398c25afd6276a1f98581d343ff8d2beecc373a745a5c2df82d',0,NULL);
INSERT INTO "entries" VALUES(95,'U',16,1,'2030-01-31T20:00:00.000Z','Dealer 1','round',1,'{"number":1,"revision":1,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 20","card QH","card AS","card QH","card 8D","peek","stand"],"evidence":[[4,"keyed"],[5,"keyed"],[6,"keyed"],[7,"keyed"]],"results":{"net":{"1a":"20.00"},"hands":{"1":[["QH","QH"]],"bank":[["AS","8D"]]},"stakes":{"1a":"20.00"},"reasons":{"1a":[{"bet":"main","reason":"20 beats 19, 1:1 on 20","amount":"20.00"}]},"currency":"USD","void":false},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"presumed":[["deal",0]],"restaked":[{"who":"1a","bet":"main","was":"10","now":"20","cards":["QH","AS","QH"],"worth":"10"}]}','0da880ae6b76f398c25afd6276a1f98581d343ff8d2beecc373a745a5c2df82d','83ebf467b5ca8f4db26c572976c7ffbe7c6a06542d7c77184977b4fab662d082',0,NULL);
INSERT INTO "entries" VALUES(96,'U',17,1,'2030-01-31T20:00:00.000Z','Dealer 1','stake',1,'{"wager":"side 1a lucky_ladies 5"}','83ebf467b5ca8f4db26c572976c7ffbe7c6a06542d7c77184977b4fab662d082','3f47e3ba6237c02ddd995becd4482d855bd50297c20a76a670781909c80e0d04',0,NULL);
INSERT INTO "entries" VALUES(97,'U',18,1,'2030-01-31T20:00:00.000Z','Dealer 1','restake',1,'{"who":"1a","bet":"lucky_ladies","was":null,"now":"5","cards":["QH","QH","AS","8D"],"after_result":true}','3f47e3ba6237c02ddd995becd4482d855bd50297c20a76a670781909c80e0d04','2af751228825e41e6a1cdc5cbfdf94500aef471ab62786a7a3ac1ba92e72b650',0,NULL);
INSERT INTO "entries" VALUES(98,'U',19,1,'2030-01-31T20:00:00.000Z','Dealer 1','round',1,'{"number":1,"revision":2,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 20","side 1a lucky_ladies 5","card QH","card AS","card QH","card 8D","peek","stand"],"evidence":[[4,"keyed"],[5,"keyed"],[6,"keyed"],[7,"keyed"]],"results":{"net":{"1a":"645.00"},"hands":{"1":[["QH","QH"]],"bank":[["AS","8D"]]},"stakes":{"1a":"20.00"},"reasons":{"1a":[{"bet":"main","reason":"20 beats 19, 1:1 on 20","amount":"20.00"},{"bet":"lucky_ladies","reason":"Lucky Ladies, two queens of hearts, 125:1 on 5","amount":"625.00"}]},"currency":"USD","void":false},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"presumed":[["deal",0]],"restaked":[{"who":"1a","bet":"main","was":"10","now":"20","cards":["QH","AS","QH"],"worth":"10"},{"who":"1a","bet":"lucky_ladies","was":null,"now":"5","cards":["QH","QH","AS","8D"],"after_result":true,"worth":"625"}]}','2af751228825e41e6a1cdc5cbfdf94500aef471ab62786a7a3ac1ba92e72b650','ca9b3bc08c00fae082f05e7cce8e8a88349d6cc507005da781047722c196f459',0,NULL);
INSERT INTO "entries" VALUES(99,'U',20,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',1,'{"code":"approval","text":{"text":"{who} wins {amount}, which waits for the floor","words":{"who":"1a"},"money":{"amount":"645"}}}','ca9b3bc08c00fae082f05e7cce8e8a88349d6cc507005da781047722c196f459','aa21d9d4c575ea53b2b5b133512c3dd88d4aa4263dac28fa83530a1e93f0727e',0,NULL);
INSERT INTO "entries" VALUES(100,'U',21,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',1,'{"code":"approval","text":{"text":"Pay {who} a win of {amount}","words":{"who":"1a"},"money":{"amount":"645"}},"by":"Supervisor","reason":"a test"}','aa21d9d4c575ea53b2b5b133512c3dd88d4aa4263dac28fa83530a1e93f0727e','4992092b702966ec3f075cfe8db84cdbba8ef887bfbc3ca39bd50de0418e0caa',0,NULL);
INSERT INTO "entries" VALUES(101,'U',22,1,'2030-01-31T20:00:00.000Z','Dealer 1','approval',1,'{"who":"1a","amount":"645","showing":4}','4992092b702966ec3f075cfe8db84cdbba8ef887bfbc3ca39bd50de0418e0caa','1a6c848e2de3b7b2c55995d333e7f59c73604fd76c6f469c60ea42d7be2ab595',0,NULL);
INSERT INTO "entries" VALUES(102,'U',23,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',1,'{"code":"mispay","text":{"text":"Mispay on {who} by {dealer}: {paid} paid, {due} due","words":{"dealer":"Dealer 1","who":"1a"},"money":{"paid":"640","due":"645.00"}}}','1a6c848e2de3b7b2c55995d333e7f59c73604fd76c6f469c60ea42d7be2ab595','d6647f3ad0117301fa558fe6304f51a56a019148270e6f11ee2d84a36dd82837',0,NULL);
INSERT INTO "entries" VALUES(103,'U',24,1,'2030-01-31T20:00:00.000Z','Dealer 1','round',1,'{"number":1,"revision":3,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 20","side 1a lucky_ladies 5","card QH","card AS","card QH","card 8D","peek","stand"],"evidence":[[4,"keyed"],[5,"keyed"],[6,"keyed"],[7,"keyed"]],"results":{"net":{"1a":"645.00"},"hands":{"1":[["QH","QH"]],"bank":[["AS","8D"]]},"stakes":{"1a":"20.00"},"reasons":{"1a":[{"bet":"main","reason":"20 beats 19, 1:1 on 20","amount":"20.00"},{"bet":"lucky_ladies","reason":"Lucky Ladies, two queens of hearts, 125:1 on 5","amount":"625.00"}]},"currency":"USD","void":false},"paid":{"1a":"640"},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"presumed":[["deal",0]],"restaked":[{"who":"1a","bet":"main","was":"10","now":"20","cards":["QH","AS","QH"],"worth":"10"},{"who":"1a","bet":"lucky_ladies","was":null,"now":"5","cards":["QH","QH","AS","8D"],"after_result":true,"worth":"625"}]}','d6647f3ad0117301fa558fe6304f51a56a019148270e6f11ee2d84a36dd82837','8413d3ab6e07567711b9d9f9be3d7ee3c50458578b07c55576e2d7699d157da8',0,NULL);
INSERT INTO "entries" VALUES(104,'U',25,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',1,'{"code":"repaid","text":{"text":"{dealer} recorded {first} as paid to {who}, and now {paid}","words":{"dealer":"Dealer 1","who":"1a"},"money":{"first":"640","paid":"645"}}}','8413d3ab6e07567711b9d9f9be3d7ee3c50458578b07c55576e2d7699d157da8','197836c830a27b79b2829eaec5bdb5192296773ee83e29a7345f2918a0845cfc',0,NULL);
INSERT INTO "entries" VALUES(105,'U',26,1,'2030-01-31T20:00:00.000Z','Dealer 1','round',1,'{"number":1,"revision":4,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 20","side 1a lucky_ladies 5","card QH","card AS","card QH","card 8D","peek","stand"],"evidence":[[4,"keyed"],[5,"keyed"],[6,"keyed"],[7,"keyed"]],"results":{"net":{"1a":"645.00"},"hands":{"1":[["QH","QH"]],"bank":[["AS","8D"]]},"stakes":{"1a":"20.00"},"reasons":{"1a":[{"bet":"main","reason":"20 beats 19, 1:1 on 20","amount":"20.00"},{"bet":"lucky_ladies","reason":"Lucky Ladies, two queens of hearts, 125:1 on 5","amount":"625.00"}]},"currency":"USD","void":false},"paid":{"1a":"640"},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"presumed":[["deal",0]],"restaked":[{"who":"1a","bet":"main","was":"10","now":"20","cards":["QH","AS","QH"],"worth":"10"},{"who":"1a","bet":"lucky_ladies","was":null,"now":"5","cards":["QH","QH","AS","8D"],"after_result":true,"worth":"625"}],"repaid":{"1a":["645"]}}','197836c830a27b79b2829eaec5bdb5192296773ee83e29a7345f2918a0845cfc','bebb663f247170ce4746630a3ce3d80e9336eecaa8655ab12097cd93d4b3372e',0,NULL);
INSERT INTO "entries" VALUES(106,'U',27,1,'2030-01-31T20:00:00.000Z','pit token 1','rules',2,'{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"25","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true}}','bebb663f247170ce4746630a3ce3d80e9336eecaa8655ab12097cd93d4b3372e','b4367b8b3042ce13e4e9eafad8181b8eeb461b2e82a3bd346b4a7406932a8492',0,NULL);
INSERT INTO "entries" VALUES(107,'U',28,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',2,'{"code":"outside_limits","text":{"text":"Box {box} keeps a minimum of {amount}","words":{"box":"1"},"money":{"amount":"10"}},"by":"Supervisor","reason":"a test"}','b4367b8b3042ce13e4e9eafad8181b8eeb461b2e82a3bd346b4a7406932a8492','479f38f665bf9eabfa242333ad5460390cec3eb5d138d9a3df42b442b59eec9b',0,NULL);
INSERT INTO "entries" VALUES(108,'U',29,1,'2030-01-31T20:00:00.000Z','Dealer 1','minimum',2,'{"box":1,"amount":"10"}','479f38f665bf9eabfa242333ad5460390cec3eb5d138d9a3df42b442b59eec9b','799d0d4cfa10179eae9575fac6be00139cbd9c4c417f48365540b58da5b0ca8e',0,NULL);
INSERT INTO "entries" VALUES(109,'U',30,1,'2030-01-31T20:00:00.000Z','pit token 1','bet',2,'{"move":"bet 1a 10 ruled"}','799d0d4cfa10179eae9575fac6be00139cbd9c4c417f48365540b58da5b0ca8e','5133ee937f0881e0fed3b732162bb100113d15ac04d0c92b4fce2ca719f4703c',0,NULL);
INSERT INTO "entries" VALUES(110,'U',31,1,'2030-01-31T20:00:00.000Z','pit token 1','bet',2,'{"move":"bet 1t 5"}','5133ee937f0881e0fed3b732162bb100113d15ac04d0c92b4fce2ca719f4703c','21f3059a81401c11c2062cfc43fc8459693cc11c396ea7c7debef5a833e35d2f',0,NULL);
INSERT INTO "entries" VALUES(111,'U',32,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"8S"}','21f3059a81401c11c2062cfc43fc8459693cc11c396ea7c7debef5a833e35d2f','1535a979c48e5bb0497b365a0732f14e55213362d58c1ee9d489832c14b5d15e',0,NULL);
INSERT INTO "entries" VALUES(112,'U',33,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"6H"}','1535a979c48e5bb0497b365a0732f14e55213362d58c1ee9d489832c14b5d15e','43aca2aced3d2bd2bb0ca97fe21bf38b8733b782b23eabe19b72f2065c8838f0',0,NULL);
INSERT INTO "entries" VALUES(113,'U',34,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"8D"}','43aca2aced3d2bd2bb0ca97fe21bf38b8733b782b23eabe19b72f2065c8838f0','55df7c7e825a81255136bf424c4e3be4137b402f4f4047c5d8a6dfe4736c6819',0,NULL);
INSERT INTO "entries" VALUES(114,'U',35,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"TC"}','55df7c7e825a81255136bf424c4e3be4137b402f4f4047c5d8a6dfe4736c6819','289dc62b57c2e5911eb4bb78a80c876332c8492c0875b472cbd0f814b9eb045d',0,NULL);
INSERT INTO "entries" VALUES(115,'U',36,1,'2030-01-31T20:00:00.000Z','pit token 1','move',2,'{"move":"split"}','289dc62b57c2e5911eb4bb78a80c876332c8492c0875b472cbd0f814b9eb045d','030ead5ddd2245f271e920aa5e3c48447b20dc3ef6d3ad464797330a2b8bd9b4',0,NULL);
INSERT INTO "entries" VALUES(116,'U',37,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"3C"}','030ead5ddd2245f271e920aa5e3c48447b20dc3ef6d3ad464797330a2b8bd9b4','198e74ee2332f05a32eba772d61f0c04426682158e7cac71dd6698327b7c11e4',0,NULL);
INSERT INTO "entries" VALUES(117,'U',38,1,'2030-01-31T20:00:00.000Z','pit token 1','move',2,'{"move":"double"}','198e74ee2332f05a32eba772d61f0c04426682158e7cac71dd6698327b7c11e4','d7a84729ff58914992b69dce2c4c8fc4f9db6e1b1bfde2bc3cb105c537ce9495',0,NULL);
INSERT INTO "entries" VALUES(118,'U',39,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"9C"}','d7a84729ff58914992b69dce2c4c8fc4f9db6e1b1bfde2bc3cb105c537ce9495','e5fbeda1c51097557be004a85f48eea84d25ce4c476525067c8955eb0eaf89e9',0,NULL);
INSERT INTO "entries" VALUES(119,'U',40,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"TD"}','e5fbeda1c51097557be004a85f48eea84d25ce4c476525067c8955eb0eaf89e9','3b9d63718f5dbab553d21476e3dde7a7a72b32c7ca2979fe1c2af39181a28e91',0,NULL);
INSERT INTO "entries" VALUES(120,'U',41,1,'2030-01-31T20:00:00.000Z','pit token 1','move',2,'{"move":"stand"}','3b9d63718f5dbab553d21476e3dde7a7a72b32c7ca2979fe1c2af39181a28e91','9fa94e99389118d4576ae938bf7676edfb85bf84f2ab773f27a92602dafb5503',0,NULL);
INSERT INTO "entries" VALUES(121,'U',42,1,'2030-01-31T20:00:00.000Z','pit token 1','card',2,'{"witness":"posted","card":"3D"}','9fa94e99389118d4576ae938bf7676edfb85bf84f2ab773f27a92602dafb5503','bfddb2616009e7c5f7b147a7d03a212971a5e8573ae4a2e239ce6c77210e04e1',0,NULL);
INSERT INTO "entries" VALUES(122,'U',43,1,'2030-01-31T20:00:00.000Z','pit token 1','round',2,'{"number":2,"revision":1,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"sure","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"25","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[1],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 10 ruled","bet 1t 5","card 8S","card 6H","card 8D","card TC","split","card 3C","double","card 9C","card TD","stand","card 3D"],"evidence":[[32,"posted"],[33,"posted"],[34,"posted"],[35,"posted"],[37,"posted"],[39,"posted"],[40,"posted"],[42,"posted"]],"results":{"net":{"1a":"20.00","1t":"5.00"},"hands":{"1":[["8S","3C","9C"],["8D","TD"]],"bank":[["6H","TC","3D"]]},"stakes":{"1a":"10.00","1t":"5.00"},"reasons":{"1a":[{"bet":"main","reason":"20 beats 19, free bet paid, 1:1 on 20","amount":"20.00"},{"bet":"main","reason":"18 loses to 19, free bet lost","amount":"0.00"}],"1t":[{"bet":"main","reason":"20 beats 19, 1:1 on 5","amount":"5.00"}]},"currency":"USD","void":false},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"minimums":{"1":"10"}}','bfddb2616009e7c5f7b147a7d03a212971a5e8573ae4a2e239ce6c77210e04e1','a6e911b2683a11f6365be0dbe000dd35c1ca9ad724ed674d745b166930c0dfd8',0,NULL);
INSERT INTO "entries" VALUES(123,'U',44,1,'2030-01-31T20:00:00.000Z','Dealer 1','stake',3,'{"wager":"bet 1a 25"}','a6e911b2683a11f6365be0dbe000dd35c1ca9ad724ed674d745b166930c0dfd8','feb1a01adc068420c24beddbeba22195aec563bc7b8aef36cb82800bbf02102e',0,NULL);
INSERT INTO "entries" VALUES(124,'U',45,1,'2030-01-31T20:00:00.000Z','Dealer 1','card',3,'{"witness":"keyed","card":"5S"}','feb1a01adc068420c24beddbeba22195aec563bc7b8aef36cb82800bbf02102e','3b3dc95f30eddb4bf5760b211887be7136056738d4ebe25ee0e2095539d63fe4',0,NULL);
INSERT INTO "entries" VALUES(125,'U',46,1,'2030-01-31T20:00:00.000Z','Dealer 1','key',3,'{"key":"PAY"}','3b3dc95f30eddb4bf5760b211887be7136056738d4ebe25ee0e2095539d63fe4','259e3acde93e1cddcc924b3cfacd9d5a4a1735d98d46e3544ba778824f509285',0,NULL);
INSERT INTO "entries" VALUES(126,'U',47,1,'2030-01-31T20:00:00.000Z','Dealer 1','key',3,'{"key":"PAY"}','259e3acde93e1cddcc924b3cfacd9d5a4a1735d98d46e3544ba778824f509285','23f9ee22039a9b96ba7fff659ce7023c63ad77e3db628d114bab41036d79b835',0,NULL);
INSERT INTO "entries" VALUES(127,'U',48,1,'2030-01-31T20:00:00.000Z','Dealer 1','alert',3,'{"code":"not_followed","text":{"text":"Round {number} was not followed","words":{"number":"3"}}}','23f9ee22039a9b96ba7fff659ce7023c63ad77e3db628d114bab41036d79b835','c1cee7a6d777b5e21a61a2f81c3f5d38a7be7614e9c74fd6638d511174375970',0,NULL);
INSERT INTO "entries" VALUES(128,'U',49,1,'2030-01-31T20:00:00.000Z','Dealer 1','round',3,'{"number":3,"revision":1,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"not_followed","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"25","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[1],"burn_due":0},"shoe_moves":[],"moves":[],"evidence":[[45,"keyed"]],"results":null,"paid":{},"late":[],"corrections":0,"check":["PAY was pressed, but the bank''s hand is not finished"],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"doubts":[{"text":"PAY was pressed, but the bank''s hand is not finished"}],"minimums":{"1":"10"},"partial":["bet 1a 25","card 5S"]}','c1cee7a6d777b5e21a61a2f81c3f5d38a7be7614e9c74fd6638d511174375970','803bbbbda500cecc4e3b530b16cb1141b71c806ce97dbd816ade1ac9d7d058d8',0,NULL);
INSERT INTO "entries" VALUES(129,'U',50,1,'2030-01-31T20:00:00.000Z','Supervisor 1','order',4,'{"name":"ruling c51fa4bcaf4b6769","settings":{},"round":3}','803bbbbda500cecc4e3b530b16cb1141b71c806ce97dbd816ade1ac9d7d058d8','d302bb43dac5a9ce7763e913160b8eec982e41c27fbf885530add3c87222a016',0,NULL);
INSERT INTO "entries" VALUES(130,'U',51,1,'2030-01-31T20:00:00.000Z','Supervisor 1','alert',3,'{"code":"correction","text":{"text":"Correct round {number} from recall","words":{"number":"3"}},"by":"Supervisor 1","reason":"Seen on video"}','d302bb43dac5a9ce7763e913160b8eec982e41c27fbf885530add3c87222a016','2d890d8b991beca050008d9b47394c97e53b661ab492ddec11503e3d06f4ccf2',0,NULL);
INSERT INTO "entries" VALUES(131,'U',52,1,'2030-01-31T20:00:00.000Z','Supervisor 1','round',3,'{"number":3,"revision":2,"time":"2030-01-31T20:00:00.000Z","dealer":"Dealer 1","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"25","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":true,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":["lucky_lucky","lucky_ladies"],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false,"side_limits":{"lucky_ladies":["1","25"]},"side_payout_cap":"2000","dealer_22_pushes":true,"free_double":true,"free_split":true},"boxes":[1],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 25","card 5S","card 9H","card TD","card TC","stand"],"evidence":[[45,"keyed"],[0,"keyed"],[0,"keyed"],[0,"keyed"]],"results":{"net":{"1a":"-25.00"},"hands":{"1":[["5S","TD"]],"bank":[["9H","TC"]]},"stakes":{"1a":"25.00"},"reasons":{"1a":[{"bet":"main","reason":"15 loses to 19","amount":"-25.00"}]},"currency":"USD","void":false},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"person":1,"presumed":[["ruling",0]],"doubts":[{"text":"PAY was pressed, but the bank''s hand is not finished"}],"minimums":{"1":"10"},"ruling":"Supervisor 1: Seen on video"}','2d890d8b991beca050008d9b47394c97e53b661ab492ddec11503e3d06f4ccf2','73346f15a5876a9a87342bda9d2bd43a6279d8d2933706ca16e13b3dc4a9b511',0,NULL);
INSERT INTO "entries" VALUES(132,'Own',1,1,'2030-03-01T20:00:00.000Z','configuration','rules',1,'{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"5","max_bet":"500","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false}}','','5f847842f82a5eed34a45639c2e3b4d8ca37e7e64cafd01cc82badaad7ec2f45',0,NULL);
INSERT INTO "entries" VALUES(133,'Own',2,1,'2030-03-01T20:00:00.000Z','shoe','device',1,'{"device":"shoe","online":true,"why":""}','5f847842f82a5eed34a45639c2e3b4d8ca37e7e64cafd01cc82badaad7ec2f45','41779524faead5e52c515e2b085b566723c49bc27b461878627dc6944a9b4d42',0,NULL);
INSERT INTO "entries" VALUES(134,'Own',3,1,'2030-03-01T20:00:00.000Z','chips','device',1,'{"device":"chips","online":true,"why":""}','41779524faead5e52c515e2b085b566723c49bc27b461878627dc6944a9b4d42','991d32e1f2364b4d03b94be3deabad354d44d0f4362cde6d49e621274f85df42',0,NULL);
INSERT INTO "entries" VALUES(135,'Own',4,1,'2030-03-01T20:00:00.000Z','test','tray',1,'{"kind":"opener","chips":{"2.50":4,"25":40},"amount":"0","card":1,"number":1,"time":"2030-03-01T20:00:00.000Z","round":1,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"}','991d32e1f2364b4d03b94be3deabad354d44d0f4362cde6d49e621274f85df42','9f8ddcc54a5aec13ac0d59637adb7a6a6aa3ed45f7471a7a93428fce7c0738c9',0,NULL);
INSERT INTO "entries" VALUES(136,'Own',5,1,'2030-03-01T20:00:00.000Z','test','player',1,'{"who":"1a","player":"12345"}','9f8ddcc54a5aec13ac0d59637adb7a6a6aa3ed45f7471a7a93428fce7c0738c9','4864e72638d25f6b145f5d833194c0c7806829751f7d6f5f3028fae179f80df8',0,NULL);
INSERT INTO "entries" VALUES(137,'Own',6,1,'2030-03-01T20:00:00.000Z','chips','spot',1,'{"spot":"1a","stacks":[{"at":0,"chips":["25"]}]}','4864e72638d25f6b145f5d833194c0c7806829751f7d6f5f3028fae179f80df8','cd19c7caff3a57d7a7cdaf5afab7110052d319d8438886add6138d023060b894',0,NULL);
INSERT INTO "entries" VALUES(138,'Own',7,1,'2030-03-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","card":"5S"}','cd19c7caff3a57d7a7cdaf5afab7110052d319d8438886add6138d023060b894','302ce4dc251d4cbe2749df1b3e6f6c38ccbe2c63753358e3145a57d2c639560d',0,NULL);
INSERT INTO "entries" VALUES(139,'Own',8,1,'2030-03-01T20:00:00.000Z','shoe','stood',1,'{"spots":[{"spot":"1a","stacks":[{"at":0,"chips":["25"]}]}],"wagers":["bet 1a 25"]}','302ce4dc251d4cbe2749df1b3e6f6c38ccbe2c63753358e3145a57d2c639560d','1ff955bc0f6708727f20052cdcdc2f6cd846fe3e968e31c97095135ed5a73070',0,NULL);
INSERT INTO "entries" VALUES(140,'Own',9,1,'2030-03-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","card":"6H"}','1ff955bc0f6708727f20052cdcdc2f6cd846fe3e968e31c97095135ed5a73070','88e3a84774442bd041441c4e4a068536d7693136e4a2cb017e1de0d6d43b828f',0,NULL);
INSERT INTO "entries" VALUES(141,'Own',10,1,'2030-03-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","card":"6D"}','88e3a84774442bd041441c4e4a068536d7693136e4a2cb017e1de0d6d43b828f','726cb2fd5cb77ea13f0290c5f3414dc6abe85a4f2d195f884b63044d528b74d7',0,NULL);
INSERT INTO "entries" VALUES(142,'Own',11,1,'2030-03-01T20:00:00.000Z','chips','spot',1,'{"spot":"1a","stacks":[{"at":0,"chips":["25"]},{"at":80,"chips":["25"]}]}','726cb2fd5cb77ea13f0290c5f3414dc6abe85a4f2d195f884b63044d528b74d7','a320461c1d008ecbb8ef5997ef985ab1b781230b4ab9530343814add7c107957',0,NULL);
INSERT INTO "entries" VALUES(143,'Own',12,1,'2030-03-01T20:00:00.000Z','chips','raised',1,'{"spot":"1a","amounts":["25"]}','a320461c1d008ecbb8ef5997ef985ab1b781230b4ab9530343814add7c107957','58f130aa28ada7e7acc9fbdcfbe91ecaed5e50453529bae942adea9b7f9e1e39',0,NULL);
INSERT INTO "entries" VALUES(144,'Own',13,1,'2030-03-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","card":"KC"}','58f130aa28ada7e7acc9fbdcfbe91ecaed5e50453529bae942adea9b7f9e1e39','008c24d4b5e6b71fe8308ce3bd881815c4ef4aec80c284cc7d488871969666b0',0,NULL);
INSERT INTO "entries" VALUES(145,'Own',14,1,'2030-03-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","card":"TD"}','008c24d4b5e6b71fe8308ce3bd881815c4ef4aec80c284cc7d488871969666b0','17e6599bdb4750bfc05eac710bd895acb81cf693034d158ba45ddf325a8ef737',0,NULL);
INSERT INTO "entries" VALUES(146,'Own',15,1,'2030-03-01T20:00:00.000Z','shoe','card',1,'{"witness":"shoe","card":"9C"}','17e6599bdb4750bfc05eac710bd895acb81cf693034d158ba45ddf325a8ef737','f759efb7531724c3563c7c74fbca51642bf32ee1604b3fd691e4cf3222848103',0,NULL);
INSERT INTO "entries" VALUES(147,'Own',16,1,'2030-03-01T20:00:00.000Z','test','key',1,'{"key":"PAY"}','f759efb7531724c3563c7c74fbca51642bf32ee1604b3fd691e4cf3222848103','4d22845aad0561380dcf4537d751640cb50be2c1e5d7961a9430fb33cc32a803',0,NULL);
INSERT INTO "entries" VALUES(148,'Own',17,1,'2030-03-01T20:00:00.000Z','test','round',1,'{"number":1,"revision":1,"time":"2030-03-01T20:00:00.000Z","dealer":"","outcome":"presumed","opening":{"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"5","max_bet":"500","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false},"boxes":[],"burn_due":0},"shoe_moves":[],"moves":["bet 1a 25","card 5S","card 6H","card 6D","double","card KC","card TD","card 9C"],"evidence":[[7,"shoe"],[9,"shoe"],[10,"shoe"],[13,"shoe"],[14,"shoe"],[15,"shoe"]],"results":{"net":{"1a":"50.00"},"hands":{"1":[["5S","6D","KC"]],"bank":[["6H","TD","9C"]]},"stakes":{"1a":"25.00"},"reasons":{"1a":[{"bet":"main","reason":"bank busts with 25, 1:1 on 50","amount":"50.00"}]},"currency":"EUR","void":false},"paid":{},"late":[],"corrections":0,"check":[],"boxes":[1],"burn_due":0,"cut":false,"shoe":null,"presumed":[["deal",0],["raised",1]],"seen":["1a"],"players":{"1a":"12345"}}','4d22845aad0561380dcf4537d751640cb50be2c1e5d7961a9430fb33cc32a803','44a93029e12bf31fdfdc42c6b178d0de8cd1744fdf09353734902616d413af09',0,NULL);
INSERT INTO "entries" VALUES(149,'Own',18,1,'2030-03-01T20:00:00.000Z','test','tray',2,'{"kind":"marker","amount":"100","card":1,"number":2,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"}','44a93029e12bf31fdfdc42c6b178d0de8cd1744fdf09353734902616d413af09','6e98b54fdc0aedb0e553151b14445e4b199068782a449d0da1f5b3402900684d',0,NULL);
INSERT INTO "entries" VALUES(150,'Own',19,1,'2030-03-01T20:00:00.000Z','test','tray',2,'{"kind":"closer","chips":{"2.50":4,"25":34},"amount":"0","card":1,"number":3,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"}','6e98b54fdc0aedb0e553151b14445e4b199068782a449d0da1f5b3402900684d','b2d122b467fdb34d9df98b8bbfdfe793dff3287dc549d1617a142315aff5406d',0,NULL);
INSERT INTO "entries" VALUES(151,'Own',20,1,'2030-03-01T20:00:00.000Z','test','tray',2,'{"kind":"drop","amount":"0","card":1,"number":4,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"}','b2d122b467fdb34d9df98b8bbfdfe793dff3287dc549d1617a142315aff5406d','381fc9d78d0839ad515fa8d05e1fdbd8f80223a6f33a4ce44a0a9009f09fa230',0,NULL);
INSERT INTO "entries" VALUES(152,'Far',1,1,'2030-03-01T20:00:00.000Z','configuration','rules',1,'','','0e39fdcb0ff4bee2c47bf0266ed82b2d12625cf5449a04066103db3b4b289326',0,X'78BBB8C136339BBC60C22DA625342D134D51CA44D3D13271B44C24A34CAC0500B681E22B');
INSERT INTO "entries" VALUES(153,'Far',2,1,'2030-03-01T20:00:00.000Z','shoe','device',1,'','0e39fdcb0ff4bee2c47bf0266ed82b2d12625cf5449a04066103db3b4b289326','a7647ec27225b3107a966a6d68c7c884ff71b451997e9e39288556380f42c71b',0,X'78BBB8C136333D95C10D80200C0077F1E5B3945AE1E72A16682431F8D3973B98381DDB188C71854BEEEEAE1324EB35060155929430D0280AC89CA243C1689071083A10F91908980DD8285648D0798B7CD5BEA574CFAF9BDF46B6B2E6F247FF581AA9EE7C00520321BC');
INSERT INTO "entries" VALUES(154,'Far',3,1,'2030-03-01T20:00:00.000Z','chips','device',1,'','a7647ec27225b3107a966a6d68c7c884ff71b451997e9e39288556380f42c71b','69ffd0b382d90d725d846ae828a9241b18fb69b4fbdf4f9f987dde3ada470da1',0,X'78BBB8C136339B7CD321D1DCCCC43C35D9C8DCC8C834C9D8D0C03CD1D2CC2CD12CC5CC22D93CD9C2C2242DCDDC30C9C4D4D0D2D23CD532D5D8D2C8C2C2D4D4CCD8C220CDC428192835E1A626A8282DCB04E74D5021570C2A6FF37232F3E0A57E790628A8946A0107E52113');
INSERT INTO "entries" VALUES(155,'Far',4,1,'2030-03-01T20:00:00.000Z','test','tray',1,'','69ffd0b382d90d725d846ae828a9241b18fb69b4fbdf4f9f987dde3ada470da1','9fa48d0130117cbc7115d2860af51a651c3cd910914e788731ebc7a5c81ae7af',0,X'78BBB8C136337D95D10D024108447BB1825D1677C12F5B817024F7731DD883897DD8CF75E342A25163FC9F64C2006F6EFBB9B3BB156D04C6C5061C8DB0CB4240C280552BB9765674354767671A664B13131CC5A45EF7FB2C99758B9E08CA26C98275E90241BBF8FF99E509E36A5F7996C3B35FE6186FE8FFA07DFB45FB64676AD3D0FEABBF9675790030874453');
INSERT INTO "entries" VALUES(156,'Far',5,1,'2030-03-01T20:00:00.000Z','test','player',1,'','9fa48d0130117cbc7115d2860af51a651c3cd910914e788731ebc7a5c81ae7af','aa9f1a286c4b2c9b76bbfecfb7b040fbebb53b9422468e3ac3cfbbd5fce0afe1',0,X'78BBB8C136332DD5B10D80300C44D1957C71123B1DAB1827111DAB20310F83B00D8E4479D2D5FFDDEFD6A665ED0426407C77014A4F5AC96681D50267EF0DD49087A80A63C4C98A2B6C88CDEB09198E73F56E89F0C72C56E21C007D81DC1C52');
INSERT INTO "entries" VALUES(157,'Far',17,1,'2030-03-01T20:00:00.000Z','test','round',1,'','a14c9ee3cf216fe314336e105b5063a5c80fa474ce2e5e83696245caafb5628d','1f98b7935a5c04a174a0e8a322688c52b69c37847249d56d993bea616c0e368f',0,X'78BBB8C13633ED97BD4EC33010C7275E8499C1F1473E36A46428EA4857063B7524A4AA41244C154F011B23291B3B13EF119E86B39D364E9B8F46111243A79CECE8FCBFB37DF7F34B79CD7990381CFB6E4C058E03E1B942C01549842710458990423022028A31757D49784C604E2C59124BC413E9BCBD7E99C24C8E0AF35695BCACC81ED2BC449B4BF55565919B03A88B2FEC872AFE3A21F0AF3ABD90F53BC872B7DB42E5A15047F7BBA583552D8B41CB1A70B1CDF2345D96B7469911334E236454F75CFBD6E9A989E2DDD9A0F84117519F0B7B676EC6457D65C6FD515B66D6FB78E4F79954AAED05CD05ABFD4C0C7C1E4ECEDDA2377727B908FA55E40004EF40669F0D3EFBB9D89C0841C72EFF0F04B10604B133049D216812048DE69E9A75A00954963BDB5B91FDD0D343F370672DA23D14858750E4D55014D4264453DBC4B2A965B39DDD0D510CB573930E416B06950D78D22169C14A6B0B41E1D10875F81C65F57314D9285489FD43141AC6A0F5D36AD58D3FA6D32802024F99946B753E20F816067230A1F0527EFE05DA8BD42B');
INSERT INTO "entries" VALUES(158,'Far',18,1,'2030-03-01T20:00:00.000Z','test','tray',2,'','1f98b7935a5c04a174a0e8a322688c52b69c37847249d56d993bea616c0e368f','be6227e69179b4288969f2826f8dcbf357686e917f1dd0f94f427d8431083ab6',0,X'78BBB8C136337DD53D0A80300C05E02BB5499B269B57E98F05111CDCBD83201EAEB7B1567410717F43F2025FB6D2E92C1C9CA0F5362AE3B5335EF5EC118098A3854012D1B1716024594A22588B224D51F5489CD7B2D727334CA9953A8F4DB2A7B4CBC0CBB43AED2D3CBC50C72FD41B912D7BEA7DAEF8977EDD643900AA653C41');
INSERT INTO "entries" VALUES(159,'Far',19,1,'2030-03-01T20:00:00.000Z','test','tray',2,'','be6227e69179b4288969f2826f8dcbf357686e917f1dd0f94f427d8431083ab6','59fceecfe3cb90450c7e4b78f0bef8ff170ad628685880e1218d330c85606fd0',0,X'78BBB8C136337D95D10D843008867771821690824FAE626D497C710377B8E4F6B87DDCE68AC6C498CB3D43427E08DFF7DEC75C192055D69834138828AB81009B94391BF689856BAB5A2C25989211A4228431084E995FFBA7496659DD13B31BCA49E6AC3BA680D3CEFFBFED7240DA6EFB0CDDE59716E3423F3E688FBF687FB0B31BE0C4BA67FFD7FD38D6F605F3B242C2');
INSERT INTO "entries" VALUES(160,'Far',20,1,'2030-03-01T20:00:00.000Z','test','tray',2,'','59fceecfe3cb90450c7e4b78f0bef8ff170ad628685880e1218d330c85606fd0','ed58d6ec75ab446da3ea40622bd6dffad0d367f7881c0e3fe4f775a4b32dce13',0,X'78BBB8C136337D95CB0D83400C447BA182D9BFE1442BACD796B82451EEF400A23ABA0112212184B8FB309E91DE9B9736D4CA22ACE238D7F0019CC4E7448A2C4AAA26A12BD152A4400431D650710E4C21226AC1B84C9B64FAD7EE89F27D7FCE95A13A14B2253DE8EE2F40777740FFE1B16AEC9FDCFB7B4FD7973D86158DC63C28');
INSERT INTO "entries" VALUES(161,'Far',21,1,'2030-03-01T20:00:00.000Z','pit','staff',2,'','ed58d6ec75ab446da3ea40622bd6dffad0d367f7881c0e3fe4f775a4b32dce13','d54374a24024d13f166ef52519450391369d4de480199c47aa06884d93038f64',0,X'78BBB8C136331D95B90DC3300C007771974E22699272E555243EAD53A509B243004FE76D2CB83F5C79775E7BF8AACE61B2F641C4DE313A150618CE9ED9BD38B2A4A8562B81199432591A086E51F17FBDBECB674A9F5A2F66061225A8856A6BF599E8F19EF3DCE07703A9952274');
CREATE TABLE failures (
	id INTEGER NOT NULL, 
	person INTEGER NOT NULL, 
	time TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE names (
	name TEXT NOT NULL, 
	person INTEGER NOT NULL, 
	since TEXT NOT NULL, 
	PRIMARY KEY (name, person)
);
INSERT INTO "names" VALUES('Dealer 1',1,'');
INSERT INTO "names" VALUES('Supervisor 1',2,'');
CREATE TABLE people (
	number INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	pin TEXT, 
	badge TEXT, 
	active BOOLEAN NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "people" VALUES(1,'Dealer 1','dealer','c555cd2f208d39e95ba92f9810c9948c$db1befd3390545d785539d31378c8592a9ced09fca61dc513af6fb23eeedc2616f6df6d7032876dd88c947d5a91c45a410f11bd106d43c1b8de3301bf22dd33b',NULL,1);
INSERT INTO "people" VALUES(2,'Supervisor 1','pit',NULL,'dd415e2f19b9cc75ba06679a6b4f2d6b$183aed3102f60fbeda5b6ae310ea964f48b6494be21c9ce9636be80776a29493041b0ef9e0c24762fe893d0eac45cb6cb8bb67d986089e4ed10735ebbd0b5c33',1);
CREATE TABLE pit_alerts (
	id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	cause TEXT NOT NULL, 
	time BIGINT NOT NULL, 
	round BIGINT, 
	code TEXT NOT NULL, 
	text TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	acknowledged BIGINT, 
	acknowledged_by TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "pit_alerts" VALUES(1,'T','226a6f676ea0570ec597abbbd7ac6536b0e571f1b8024a13172d54d1e47cc717',1893528060000,2,'mispay','{"text":"Mispay on {who}: {paid} paid, {due} due","words":{"who":"1a"},"money":{"paid":"50","due":"42.00"}}','',NULL,NULL);
INSERT INTO "pit_alerts" VALUES(2,'T','7ca1056d228c1b83846754b5e4b3c79f164866734bce4ffd70484965ed6f3cd8',1893528120000,3,'correction','{"text":"Replace {old}, as it was read, by {new}","words":{"old":"5D","new":"TD"}}','Supervisor: a test',NULL,NULL);
INSERT INTO "pit_alerts" VALUES(3,'T','4d0f0b9750b5ac2c8fffe4c151c8d4d4b6816787f8f7751e6566d6cfcf3889da',1893528180000,4,'not_followed','{"text":"Round {number} was not followed","words":{"number":"4"}}','',NULL,NULL);
INSERT INTO "pit_alerts" VALUES(4,'T','0e5ebdb83c9fb1cfdbbb39c804c792827dcab3f23999d740b2ca693185c8505b',1893528240000,5,'void','{"text":"Round {number} was voided","words":{"number":"5"}}','',NULL,NULL);
CREATE TABLE pit_cards (
	table_name TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	opened BIGINT NOT NULL, 
	closed BIGINT, 
	middle BIGINT NOT NULL, 
	first_round BIGINT NOT NULL, 
	next_round BIGINT, 
	currency TEXT NOT NULL, 
	slips TEXT NOT NULL, 
	dropped BOOLEAN NOT NULL, 
	unsure BOOLEAN NOT NULL, 
	lost BOOLEAN NOT NULL, 
	opener BIGINT NOT NULL, 
	fill BIGINT NOT NULL, 
	credit BIGINT NOT NULL, 
	"drop" BIGINT NOT NULL, 
	closer BIGINT NOT NULL, 
	win BIGINT NOT NULL, 
	due BIGINT NOT NULL, 
	mispaid BIGINT NOT NULL, 
	bets BIGINT NOT NULL, 
	unrecorded BIGINT NOT NULL, 
	PRIMARY KEY (table_name, number, opened)
);
INSERT INTO "pit_cards" VALUES('Own',1,1898625600000,1898625600000,1898625600000,1,2,'EUR','[{"kind":"opener","chips":{"2.50":4,"25":40},"amount":"0","card":1,"number":1,"time":"2030-03-01T20:00:00.000Z","round":1,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"},{"kind":"marker","amount":"100","card":1,"number":2,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"},{"kind":"closer","chips":{"2.50":4,"25":34},"amount":"0","card":1,"number":3,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"},{"kind":"drop","amount":"0","card":1,"number":4,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"}]',1,0,0,101000,0,0,10000,86000,-5000,-5000,0,1,0);
INSERT INTO "pit_cards" VALUES('Far',1,1898625600000,1898625600000,1898625600000,1,2,'EUR','[{"kind":"opener","chips":{"2.50":4,"25":40},"amount":"0","card":1,"number":1,"time":"2030-03-01T20:00:00.000Z","round":1,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"},{"kind":"marker","amount":"100","card":1,"number":2,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"},{"kind":"closer","chips":{"2.50":4,"25":34},"amount":"0","card":1,"number":3,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"},{"kind":"drop","amount":"0","card":1,"number":4,"time":"2030-03-01T20:00:00.000Z","round":2,"opened":"2030-03-01T20:00:00.000Z","currency":"EUR"}]',1,0,0,101000,0,0,10000,86000,-5000,-5000,0,1,0);
CREATE TABLE pit_feed (
	cursor INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	entry BIGINT, 
	alert BIGINT, 
	PRIMARY KEY (cursor)
);
INSERT INTO "pit_feed" VALUES(1,'T',22,NULL);
INSERT INTO "pit_feed" VALUES(2,'T',24,NULL);
INSERT INTO "pit_feed" VALUES(3,'T',43,NULL);
INSERT INTO "pit_feed" VALUES(4,'T',NULL,1);
INSERT INTO "pit_feed" VALUES(5,'T',55,NULL);
INSERT INTO "pit_feed" VALUES(6,'T',NULL,2);
INSERT INTO "pit_feed" VALUES(7,'T',62,NULL);
INSERT INTO "pit_feed" VALUES(8,'T',NULL,3);
INSERT INTO "pit_feed" VALUES(9,'T',66,NULL);
INSERT INTO "pit_feed" VALUES(10,'T',NULL,4);
INSERT INTO "pit_feed" VALUES(1798596965468,'Own',148,NULL);
INSERT INTO "pit_feed" VALUES(1798596965872,'Far',157,NULL);
CREATE TABLE pit_orders (
	id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	name TEXT NOT NULL, 
	body TEXT NOT NULL, 
	done BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE pit_outages (
	id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	device TEXT NOT NULL, 
	dealer TEXT NOT NULL, 
	began BIGINT NOT NULL, 
	ended BIGINT, person INTEGER DEFAULT '0' NOT NULL, round BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE pit_pictures (
	round TEXT NOT NULL, 
	name TEXT NOT NULL, 
	jpeg BLOB NOT NULL, 
	PRIMARY KEY (round, name)
);
CREATE TABLE pit_rated (
	round BIGINT NOT NULL, 
	who TEXT NOT NULL, 
	bet TEXT NOT NULL, 
	player TEXT NOT NULL, 
	time BIGINT NOT NULL, 
	seconds INTEGER NOT NULL, 
	sheet BIGINT NOT NULL, 
	stake BIGINT, 
	net BIGINT, 
	PRIMARY KEY (round, who, bet)
);
INSERT INTO "pit_rated" VALUES(6,'1a','main','12345',1898625600000,0,18866562293518893,2500,5000);
INSERT INTO "pit_rated" VALUES(7,'1a','main','12345',1898625600000,0,18866562293518893,2500,5000);
CREATE TABLE pit_restakes (
	round BIGINT NOT NULL, 
	box INTEGER NOT NULL, 
	time BIGINT NOT NULL, 
	late BIGINT NOT NULL, 
	late_worth BIGINT NOT NULL, 
	changed BIGINT NOT NULL, 
	changed_worth BIGINT NOT NULL, 
	PRIMARY KEY (round, box)
);
CREATE TABLE pit_rounds (
	id INTEGER NOT NULL, 
	table_name TEXT NOT NULL, 
	number BIGINT NOT NULL, 
	time BIGINT NOT NULL, 
	revision BIGINT NOT NULL, 
	written BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	dealer TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	outcome TEXT NOT NULL, 
	marks INTEGER NOT NULL, 
	rounds BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	timed BIGINT NOT NULL, 
	seconds BIGINT NOT NULL, 
	bets BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	unrecorded BIGINT NOT NULL, 
	win BIGINT NOT NULL, 
	checked BIGINT NOT NULL, 
	overpaid BIGINT NOT NULL, 
	over BIGINT NOT NULL, 
	underpaid BIGINT NOT NULL, 
	under BIGINT NOT NULL, 
	corrected BIGINT NOT NULL, 
	void BIGINT NOT NULL, 
	not_followed BIGINT NOT NULL, person INTEGER DEFAULT '0' NOT NULL, expected BIGINT DEFAULT '0' NOT NULL, side_staked BIGINT DEFAULT '0' NOT NULL, side_win BIGINT DEFAULT '0' NOT NULL, calls BIGINT DEFAULT '0' NOT NULL, irregularities BIGINT DEFAULT '0' NOT NULL, late BIGINT DEFAULT '0' NOT NULL, late_worth BIGINT DEFAULT '0' NOT NULL, changed BIGINT DEFAULT '0' NOT NULL, changed_worth BIGINT DEFAULT '0' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "pit_rounds" VALUES(1,'T',1,1893528000000,2,1893528000000,'04772fd5f0db37427fde6c8fe92c93f3a946301d76e371a8c8b62ff0e20dad84','Dealer 1','EUR','sure',2,1,1,0,0,1,2500,0,-2500,0,0,0,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_rounds" VALUES(2,'T',2,1893528060000,1,1893528060000,'8b307103a4c6b0b71f1fafdae1df5d98084d72be85e6ce57cd1a08625f8f2ac2','Dealer 1','EUR','sure',1538,1,1,1,60,2,1500,0,-5200,1,1,800,0,0,0,0,0,1,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_rounds" VALUES(3,'T',3,1893528120000,1,1893528120000,'6d10e9ea7b85c0745ac924f4361c24c919ec39023eb5e35e5c86ada849e4f32d','Dealer 1','EUR','presumed',4103,1,2,1,60,1,750,1,-1150,0,0,0,0,0,1,0,0,1,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_rounds" VALUES(4,'T',4,1893528180000,1,1893528180000,'8af7842d4eadac8d64b1fdc9a502d062685f9d0acd750ff948fe2186c17272f8','Dealer 1','EUR','not_followed',32775,1,2,1,60,0,0,2,0,0,0,0,0,0,0,0,1,1,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_rounds" VALUES(5,'T',5,1893528240000,1,1893528240000,'60bb03daa6500305c58677b2749e4fa4a5ac81db25213e4e3edc67334568ac6f','Dealer 1','EUR','void',16392,1,0,1,60,0,0,0,0,0,0,0,0,0,0,1,0,1,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_rounds" VALUES(6,'Own',1,1898625600000,1,1898625600000,'44a93029e12bf31fdfdc42c6b178d0de8cd1744fdf09353734902616d413af09','','EUR','presumed',2,1,1,0,0,1,2500,0,-5000,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_rounds" VALUES(7,'Far',1,1898625600000,1,1898625600000,'1f98b7935a5c04a174a0e8a322688c52b69c37847249d56d993bea616c0e368f','','EUR','presumed',2,1,1,0,0,1,2500,0,-5000,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE pit_tables (
	name TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	hash TEXT NOT NULL, 
	heard BIGINT NOT NULL, 
	missed BOOLEAN NOT NULL, 
	memo TEXT NOT NULL, 
	glance TEXT, 
	live TEXT, roster TEXT, kiosk TEXT, 
	PRIMARY KEY (name)
);
INSERT INTO "pit_tables" VALUES('T',78,'8da57a161f06c77e24d2748bed001aea3b794eaf65e06936117bb9db0edaf868',1893528300000,0,'{"dealer":"Dealer 1","settled":1893528240000,"offline":[],"closed":false,"skewed":false,"cards":18,"seen_at":{"TS":4,"7H":18,"9D":4,"KC":12,"8S":12,"6H":12,"9H":12,"8D":12,"TD":18,"3C":12,"7C":12,"AS":18,"KD":18,"9C":18,"QC":18}}','{"closed":false,"dealer":"Dealer 1","currency":"USD","limits":["10","5000"],"round":6,"boxes":[1],"cards":4,"check":false,"recording":true,"devices":{"shoe":true}}','{"view":{"table":"T","state":"6.78","round":6,"settled":false,"complete":false,"certainty":"sure","check":[],"recording":true,"devices":{"shoe":true},"dealer":"Dealer 1","prompt":{"text":"Box {box} to act","words":{"box":"1"}},"notice":null,"boxes":[{"box":1,"playing":true,"stakes":{"1a":"10"},"side_bets":{},"hands":[{"cards":[{"card":"TS","entry":71,"witness":"shoe"},{"card":"9D","entry":73,"witness":"shoe"}],"total":19,"soft":false,"status":"","bettors":["1a"],"doubled_by":[],"outcome":null,"turn":true}],"covers":[],"payouts":[]},{"box":2,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[]},{"box":3,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[]},{"box":4,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[]},{"box":5,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[]},{"box":6,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[]},{"box":7,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[]}],"bank":{"cards":[{"card":"6H","entry":72,"witness":"shoe"},{"card":"??","entry":74,"witness":"shoe"}],"total":6,"soft":false,"status":"","bettors":[],"doubled_by":[],"outcome":null,"turn":false},"bank_must":"","witnesses":["shoe"],"camera_fault":null,"disputed":null,"unplaced":[],"alerts":[],"last_round":{"round":5,"net":{"3a":"0.00"},"hands":{"bank":[[]]},"stakes":{"3a":"20.00"},"reasons":{"3a":[{"bet":"main","reason":"round void","amount":"0.00"}]},"currency":"EUR","void":true,"outcome":"void"},"next":null,"aimed":false,"second_pay":false,"keys":["UNDO","PAY","DOUBLE","SURRENDER"]},"rules":{"decks":6,"burn_cards":1,"boxes":7,"bettors_per_box":1,"currency":"USD","min_bet":"10","max_bet":"5000","smallest_chip":"0.50","rounding":"house","hole_card":true,"dealer_hits_soft_17":true,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"original","double_on":"any","double_after_split":true,"double_for_less":true,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"late","insurance":"up_to_half","even_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false}}',NULL,NULL);
INSERT INTO "pit_tables" VALUES('Own',20,'381fc9d78d0839ad515fa8d05e1fdbd8f80223a6f33a4ce44a0a9009f09fa230',1898625600000,0,'{"dealer":"","person":0,"settled":1898625600000,"offline":[],"was_down":false,"closed":false,"skewed":false,"cards":6,"seen_at":{"5S":6,"6H":6,"6D":6,"TD":6,"9C":6,"KC":6}}','{"closed":false,"dealer":"","currency":"EUR","limits":["5","500"],"round":2,"boxes":[1],"cards":0,"check":false,"recording":true,"devices":{"shoe":true,"chips":true}}','{"view":{"table":"Own","state":"2.17","round":1,"settled":true,"complete":false,"certainty":"presumed","check":[],"recording":true,"devices":{"shoe":true,"chips":true},"dealer":"","prompt":{"text":"Take and pay, from your right"},"notice":null,"boxes":[{"box":1,"playing":true,"stakes":{},"side_bets":{},"hands":[{"cards":[{"card":"5S","entry":7,"witness":"shoe"},{"card":"6D","entry":10,"witness":"shoe"},{"card":"KC","entry":13,"witness":"shoe"}],"total":21,"soft":false,"status":"doubled","bettors":["1a"],"doubled_by":["1a"],"outcome":"pay","turn":false,"buttons":0}],"covers":[],"payouts":[{"who":"1a","action":"pay","amount":"50","ratios":[],"chips":[{"value":"25","colour":"green","chips":2}],"reasons":[{"parts":[{"text":"bank busts with {bank}","words":{"bank":"25"}},{"text":"{odds} on {stake}","words":{"odds":"1:1"},"money":{"stake":"50"}}],"amount":"50"}],"earlier":null,"side_bets_only":false,"early":false,"net":"50","paid":null,"held":null,"over":null}],"side_wins":[],"minimum":null,"seen":{},"players":{"1a":"12345"}},{"box":2,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":3,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":4,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":5,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":6,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":7,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}}],"bank":{"cards":[{"card":"6H","entry":9,"witness":"shoe"},{"card":"TD","entry":14,"witness":"shoe"},{"card":"9C","entry":15,"witness":"shoe"}],"total":25,"soft":false,"status":"bust","bettors":[],"doubled_by":[],"outcome":null,"turn":false,"buttons":0},"bank_must":"","witnesses":["shoe"],"camera_fault":null,"disputed":null,"unplaced":[],"alerts":[],"last_round":{"round":1,"net":{"1a":"50.00"},"hands":{"1":[["5S","6D","KC"]],"bank":[["6H","TD","9C"]]},"stakes":{"1a":"25.00"},"reasons":{"1a":[{"bet":"main","reason":"bank busts with 25, 1:1 on 50","amount":"50.00"}]},"currency":"EUR","void":false,"outcome":"presumed","late":[],"changed":[]},"next":null,"aimed":false,"second_pay":false,"keys":[],"bank_wins":[],"awaiting_floor":[],"free_keys":[],"gifts":{}},"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"5","max_bet":"500","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false}}','ccc27e0e49e88991','{"obeys":["name","by","settings","pictures","since","ruling","closed","acknowledged","revoke","slip"],"tokens":[{"number":1,"role":"dealer","table":null,"made":"2030-01-01T20:00:00.000Z","made_by":null,"maker":null}]}');
INSERT INTO "pit_tables" VALUES('Far',21,'d54374a24024d13f166ef52519450391369d4de480199c47aa06884d93038f64',1898625600000,0,'{"dealer":"","person":0,"settled":1898625600000,"offline":[],"was_down":false,"closed":false,"skewed":false,"cards":6,"seen_at":{"5S":6,"6H":6,"6D":6,"TD":6,"9C":6,"KC":6}}','{"closed":false,"dealer":"","currency":"EUR","limits":["5","500"],"round":2,"boxes":[1],"cards":0,"check":false,"recording":true,"devices":{"shoe":true,"chips":true}}','{"view":{"table":"Far","state":"2.17","round":1,"settled":true,"complete":false,"certainty":"presumed","check":[],"recording":true,"devices":{"shoe":true,"chips":true},"dealer":"","prompt":{"text":"Take and pay, from your right"},"notice":null,"boxes":[{"box":1,"playing":true,"stakes":{},"side_bets":{},"hands":[{"cards":[{"card":"5S","entry":7,"witness":"shoe"},{"card":"6D","entry":10,"witness":"shoe"},{"card":"KC","entry":13,"witness":"shoe"}],"total":21,"soft":false,"status":"doubled","bettors":["1a"],"doubled_by":["1a"],"outcome":"pay","turn":false,"buttons":0}],"covers":[],"payouts":[{"who":"1a","action":"pay","amount":"50","ratios":[],"chips":[{"value":"25","colour":"green","chips":2}],"reasons":[{"parts":[{"text":"bank busts with {bank}","words":{"bank":"25"}},{"text":"{odds} on {stake}","words":{"odds":"1:1"},"money":{"stake":"50"}}],"amount":"50"}],"earlier":null,"side_bets_only":false,"early":false,"net":"50","paid":null,"held":null,"over":null}],"side_wins":[],"minimum":null,"seen":{},"players":{"1a":"12345"}},{"box":2,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":3,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":4,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":5,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":6,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}},{"box":7,"playing":false,"stakes":{},"side_bets":{},"hands":[],"covers":[],"payouts":[],"side_wins":[],"minimum":null,"seen":{},"players":{}}],"bank":{"cards":[{"card":"6H","entry":9,"witness":"shoe"},{"card":"TD","entry":14,"witness":"shoe"},{"card":"9C","entry":15,"witness":"shoe"}],"total":25,"soft":false,"status":"bust","bettors":[],"doubled_by":[],"outcome":null,"turn":false,"buttons":0},"bank_must":"","witnesses":["shoe"],"camera_fault":null,"disputed":null,"unplaced":[],"alerts":[],"last_round":{"round":1,"net":{"1a":"50.00"},"hands":{"1":[["5S","6D","KC"]],"bank":[["6H","TD","9C"]]},"stakes":{"1a":"25.00"},"reasons":{"1a":[{"bet":"main","reason":"bank busts with 25, 1:1 on 50","amount":"50.00"}]},"currency":"EUR","void":false,"outcome":"presumed","late":[],"changed":[]},"next":null,"aimed":false,"second_pay":false,"keys":[],"bank_wins":[],"awaiting_floor":[],"free_keys":[],"gifts":{}},"rules":{"decks":6,"burn_cards":5,"boxes":7,"bettors_per_box":3,"currency":"EUR","min_bet":"5","max_bet":"500","smallest_chip":"0.50","rounding":"player","hole_card":false,"dealer_hits_soft_17":false,"blackjack_pays":"3:2","hold_blackjack_against":"ten_or_ace","dealer_blackjack_takes":"all","double_on":"any","double_after_split":true,"double_for_less":false,"max_hands":4,"resplit_aces":false,"hit_split_aces":false,"surrender":"none","insurance":"up_to_half","even_money":true,"side_bets":[],"pay_tables":{"perfect_pairs":[25,12,6],"21+3":[100,40,30,10,5],"lucky_ladies":[1000,125,19,9,4],"buster":[2,2,4,12,50,250],"hyper":[4,5,5,4,10,19,2]},"continuous_shuffler":false}}','ccc27e0e49e88991','{"obeys":["name","by","settings","pictures","since","ruling","closed","acknowledged","revoke","slip"],"tokens":[]}');
CREATE TABLE "pit_tallies" (
	quarter BIGINT NOT NULL, 
	table_name TEXT NOT NULL, 
	dealer TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	rounds BIGINT NOT NULL, 
	hands BIGINT NOT NULL, 
	timed BIGINT NOT NULL, 
	seconds BIGINT NOT NULL, 
	bets BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	unrecorded BIGINT NOT NULL, 
	win BIGINT NOT NULL, 
	checked BIGINT NOT NULL, 
	overpaid BIGINT NOT NULL, 
	over BIGINT NOT NULL, 
	underpaid BIGINT NOT NULL, 
	under BIGINT NOT NULL, 
	corrected BIGINT NOT NULL, 
	void BIGINT NOT NULL, 
	not_followed BIGINT NOT NULL, 
	person INTEGER NOT NULL, expected BIGINT DEFAULT '0' NOT NULL, side_staked BIGINT DEFAULT '0' NOT NULL, side_win BIGINT DEFAULT '0' NOT NULL, calls BIGINT DEFAULT '0' NOT NULL, irregularities BIGINT DEFAULT '0' NOT NULL, late BIGINT DEFAULT '0' NOT NULL, late_worth BIGINT DEFAULT '0' NOT NULL, changed BIGINT DEFAULT '0' NOT NULL, changed_worth BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pit_tallies_key PRIMARY KEY (quarter, table_name, dealer, person, currency)
);
INSERT INTO "pit_tallies" VALUES(2103920,'T','Dealer 1','EUR',5,6,4,240,4,4750,3,-8850,1,1,800,0,0,1,1,1,1,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_tallies" VALUES(2109584,'Own','','EUR',1,1,0,0,1,2500,0,-5000,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0);
INSERT INTO "pit_tallies" VALUES(2109584,'Far','','EUR',1,1,0,0,1,2500,0,-5000,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0);
CREATE TABLE pit_unread (
	entry BIGINT NOT NULL, 
	PRIMARY KEY (entry)
);
CREATE TABLE replies (
	id INTEGER NOT NULL, 
	request TEXT NOT NULL, 
	status INTEGER NOT NULL, 
	body TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE school_answers (
	run BIGINT NOT NULL, 
	number INTEGER NOT NULL, 
	skill TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	given TEXT NOT NULL, 
	milliseconds BIGINT NOT NULL, 
	slow BOOLEAN NOT NULL, 
	correction TEXT, 
	PRIMARY KEY (run, number)
);
INSERT INTO "school_answers" VALUES(1,0,'dealing','{"text":"the deal"}','1',0,0,NULL);
INSERT INTO "school_answers" VALUES(1,1,'dealing','{"text":"the deal"}','5',0,0,'{"about":[],"prompt":{"text":"What next?"},"cards":[],"stakes":[],"given":{"text":"Box {box}","words":{"box":"5"}},"solution":{"text":"Bank"},"why":[{"text":"One card to each box from your left, one to the bank, then a second to each box."}]}');
CREATE TABLE school_classes (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "school_classes" VALUES(1,'');
CREATE TABLE school_courses (
	id INTEGER NOT NULL, 
	body TEXT NOT NULL, class_id BIGINT DEFAULT '1' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "school_courses" VALUES(1,'{"rules_name":"france","rules_text":"decks = 6\nburn_cards = 5\nboxes = 7\nbettors_per_box = 3\ncurrency = \"EUR\"\nmin_bet = 2\nmax_bet = 100\nsmallest_chip = 0.50\nrounding = \"player\"\nhole_card = false\ndealer_hits_soft_17 = false\nblackjack_pays = \"3:2\"\nhold_blackjack_against = \"ten_or_ace\"\ndealer_blackjack_takes = \"all\"\ndouble_on = \"any\"\ndouble_after_split = true\ndouble_for_less = false\nmax_hands = 4\nresplit_aces = false\nhit_split_aces = false\nsurrender = \"none\"\ninsurance = \"up_to_half\"\neven_money = true\nside_bets = []\npay_tables = { \"perfect_pairs\" = [25, 12, 6], \"21+3\" = [100, 40, 30, 10, 5], \"lucky_ladies\" = [1000, 125, 19, 9, 4], \"buster\" = [2, 2, 4, 12, 50, 250], \"hyper\" = [4, 5, 5, 4, 10, 19, 2] }\ncontinuous_shuffler = false\n","seed":66597369808979985,"level":6,"rounds":3,"marks":{"accuracy":90,"payouts":90,"pace":6}}',1);
CREATE TABLE school_lessons (
	id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	script TEXT NOT NULL, class_id BIGINT DEFAULT '1' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "school_lessons" VALUES(1,'A dispute','bet 1 10
card TS 6H 9D
stand
card KC 8C
paid 1 15',1);
CREATE TABLE school_members (
	learner TEXT NOT NULL, 
	class_id BIGINT NOT NULL, 
	PRIMARY KEY (learner)
);
CREATE TABLE school_runs (
	id INTEGER NOT NULL, 
	learner TEXT NOT NULL, 
	name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	setup TEXT NOT NULL, 
	test BIGINT, 
	table_name TEXT, 
	started TEXT NOT NULL, 
	steps INTEGER NOT NULL, 
	asked TEXT, 
	finished TEXT, 
	passed BOOLEAN, 
	PRIMARY KEY (id)
);
INSERT INTO "school_runs" VALUES(1,'person-1','Dealer 1','lesson','{"kind":"lesson","title":{"text":"{name}","words":{"name":"A dispute"}},"rules_text":"decks = 6\nburn_cards = 5\nboxes = 7\nbettors_per_box = 3\ncurrency = \"EUR\"\nmin_bet = 2\nmax_bet = 100\nsmallest_chip = 0.50\nrounding = \"player\"\nhole_card = false\ndealer_hits_soft_17 = false\nblackjack_pays = \"3:2\"\nhold_blackjack_against = \"ten_or_ace\"\ndealer_blackjack_takes = \"all\"\ndouble_on = \"any\"\ndouble_after_split = true\ndouble_for_less = false\nmax_hands = 4\nresplit_aces = false\nhit_split_aces = false\nsurrender = \"none\"\ninsurance = \"up_to_half\"\neven_money = true\nside_bets = []\npay_tables = { \"perfect_pairs\" = [25, 12, 6], \"21+3\" = [100, 40, 30, 10, 5], \"lucky_ladies\" = [1000, 125, 19, 9, 4], \"buster\" = [2, 2, 4, 12, 50, 250], \"hyper\" = [4, 5, 5, 4, 10, 19, 2] }\ncontinuous_shuffler = false\n","script":"bet 1 10\ncard TS 6H 9D\nstand\ncard KC 8C\npaid 1 15","lesson":1}',NULL,NULL,'2030-01-01T20:05:00.000Z',2,NULL,NULL,NULL);
CREATE TABLE sealed (
	table_name TEXT NOT NULL, 
	seq BIGINT NOT NULL, 
	card TEXT NOT NULL, 
	salt TEXT NOT NULL, 
	PRIMARY KEY (table_name, seq)
);
INSERT INTO "sealed" VALUES('T',74,'QD','105b8aa314d6a8cdb8a526c438a4e5ae');
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('badge_salt','dd415e2f19b9cc75ba06679a6b4f2d6b');
INSERT INTO "settings" VALUES('roster','ccc27e0e49e88991');
INSERT INTO "settings" VALUES('refile','5');
CREATE TABLE tokens (
	id INTEGER NOT NULL, 
	hash TEXT NOT NULL, 
	role TEXT NOT NULL, 
	table_name TEXT, 
	person INTEGER, 
	parent BIGINT, 
	made TEXT NOT NULL, 
	expires TEXT, made_by TEXT, maker INTEGER, 
	PRIMARY KEY (id)
);
INSERT INTO "tokens" VALUES(1,'555a8ade36e34acbf1742738de7a6494db8025ddade91fef25a1820e25b3f3f0','dealer',NULL,NULL,NULL,'2030-01-01T20:00:00.000Z',NULL,NULL,NULL);
CREATE INDEX entries_by_kind ON entries (table_name, kind, seq);
CREATE INDEX entries_by_round ON entries (table_name, round);
CREATE UNIQUE INDEX replies_by_request ON replies (request);
CREATE UNIQUE INDEX tokens_by_hash ON tokens (hash);
CREATE UNIQUE INDEX entries_by_seq ON entries (table_name, seq, branch);
CREATE UNIQUE INDEX pit_alerts_by_cause ON pit_alerts (table_name, cause);
CREATE INDEX pit_alerts_by_round ON pit_alerts (table_name, round);
CREATE INDEX pit_alerts_waiting ON pit_alerts (acknowledged);
CREATE INDEX pit_orders_waiting ON pit_orders (table_name, done);
CREATE INDEX pit_outages_by_end ON pit_outages (ended);
CREATE INDEX pit_rounds_by_dealer ON pit_rounds (dealer, time, id, marks, table_name);
CREATE UNIQUE INDEX pit_rounds_by_number ON pit_rounds (table_name, number, time);
CREATE INDEX pit_rounds_by_table ON pit_rounds (table_name, time, id, marks, dealer);
CREATE INDEX pit_rounds_by_time ON pit_rounds (time, id, marks);
CREATE INDEX school_runs_by_learner ON school_runs (learner, id);
CREATE INDEX ix_pit_restakes_time ON pit_restakes (time);
CREATE INDEX pit_rated_by_player ON pit_rated (player, time);
CREATE INDEX ix_pit_rated_time ON pit_rated (time);
CREATE INDEX ix_pit_cards_middle ON pit_cards (middle);
CREATE INDEX pit_cards_by_round ON pit_cards (table_name, next_round);
CREATE UNIQUE INDEX pit_feed_by_entry ON pit_feed (entry);
COMMIT;
