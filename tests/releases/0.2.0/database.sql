-- Test data. The secret, the private key and the passwords here protect nothing.
BEGIN TRANSACTION;
CREATE TABLE accounts (
	learner_id INTEGER NOT NULL, 
	login TEXT NOT NULL, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_accounts PRIMARY KEY (learner_id), 
	CONSTRAINT fk_accounts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT uq_accounts_login UNIQUE (login)
);
INSERT INTO "accounts" VALUES(1,'teacher','Teacher Example','administrator','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:00.697264');
INSERT INTO "accounts" VALUES(2,'ada','Ada Example','learner','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:00.778403');
INSERT INTO "accounts" VALUES(3,'bo','Bo Example','learner','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:00.780087');
INSERT INTO "accounts" VALUES(4,'cy','Cy Example','learner','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:00.781623');
INSERT INTO "accounts" VALUES(6,'dee','Dee Example','learner','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:02.492976');
INSERT INTO "accounts" VALUES(7,'eve','Eve Example','learner','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:02.495139');
INSERT INTO "accounts" VALUES(8,'flo','Flo Example','learner','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-03 15:00:02.496977');
INSERT INTO "accounts" VALUES(10,'gus@example.org','Gus Example','learner','','2025-03-03 15:00:02.941030');
INSERT INTO "accounts" VALUES(11,'administrator8@example.org','Administrator 8','administrator','$argon2id$v=19$m=19456,t=2,p=1$2P1eVLTQ3UPH/kNPjaxLAw$1gopFmNRtxATkBwRVQ8uA2Ih7gNqQMn2jtuy9iknYl8','2025-03-16 09:00:08.744535');
INSERT INTO "accounts" VALUES(12,'ines-instructor@uni.test','Ines Instructor','learner','','2025-03-16 09:00:08.925785');
INSERT INTO "accounts" VALUES(13,'ivy-example@uni.test','Ivy Example','learner','','2025-03-16 09:00:09.286250');
INSERT INTO "accounts" VALUES(14,'jo-example@uni.test','Jo Example','learner','','2025-03-16 09:00:09.398217');
CREATE TABLE added_time (
	assignment_id INTEGER NOT NULL, 
	enrolment_id INTEGER NOT NULL, 
	minutes INTEGER NOT NULL, 
	CONSTRAINT pk_added_time PRIMARY KEY (assignment_id, enrolment_id), 
	CONSTRAINT fk_added_time_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_added_time_enrolment_id FOREIGN KEY(enrolment_id) REFERENCES enrolments (id) ON DELETE CASCADE
);
INSERT INTO "added_time" VALUES(4,5,15);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0022');
CREATE TABLE assigned_points (
	assignment_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	automatic_points FLOAT NOT NULL, 
	questions JSON NOT NULL, 
	CONSTRAINT pk_assigned_points PRIMARY KEY (assignment_id, exercise), 
	CONSTRAINT fk_assigned_points_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "assigned_points" VALUES(3,'average',8.0,'[["Clarity", "Clarity", 2.0], ["Remarks", "Remarks", 0.0]]');
INSERT INTO "assigned_points" VALUES(3,'dawn',4.0,'[["q2", "Question 2", 2.0], ["q3", "Question 3", 3.0]]');
INSERT INTO "assigned_points" VALUES(4,'essay',0.0,'[["Why", "Why", 3.0], ["Where", "Where", 2.0]]');
CREATE TABLE assigned_topics (
	assignment_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	exercise TEXT, 
	CONSTRAINT pk_assigned_topics PRIMARY KEY (assignment_id, position), 
	CONSTRAINT fk_assigned_topics_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "assigned_topics" VALUES(1,0,'sums/1','sharing-it-out','tally');
INSERT INTO "assigned_topics" VALUES(1,1,'sums/1','the-ends','retired');
CREATE TABLE assignments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	lesson TEXT, 
	opens_at DATETIME NOT NULL, 
	due_at DATETIME NOT NULL, 
	closes_at DATETIME NOT NULL, 
	penalty INTEGER NOT NULL, 
	cap INTEGER, 
	held BOOLEAN NOT NULL, hints BOOLEAN, style_points INTEGER, released_at DATETIME, exam_minutes INTEGER, holds_results BOOLEAN DEFAULT 0 NOT NULL, own_late_day_limit INTEGER, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,1,'Week 1','sums/1','2025-02-01 15:00:00.000000','2025-03-02 03:00:00.000000','2025-03-04 15:00:00.000000',1250,9,1,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "assignments" VALUES(2,1,'Week 2',NULL,'2025-02-01 15:00:00.000000','2025-03-10 15:00:00.000000','2025-03-10 15:00:00.000000',0,NULL,0,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "assignments" VALUES(3,2,'Homework',NULL,'2025-02-01 15:00:00.000000','2025-03-04 15:00:00.000000','2025-03-08 15:00:00.000000',1000,NULL,0,NULL,200,'2025-03-11 03:00:06.121963',NULL,0,NULL);
INSERT INTO "assignments" VALUES(4,2,'Midterm',NULL,'2025-03-09 03:00:00.000000','2025-03-12 03:00:00.000000','2025-03-12 03:00:00.000000',0,3,1,0,NULL,'2025-03-13 07:00:06.681887',60,1,NULL);
INSERT INTO "assignments" VALUES(5,2,'Final',NULL,'2025-03-11 07:00:00.000000','2025-03-14 07:00:00.000000','2025-03-14 07:00:00.000000',0,NULL,1,0,NULL,NULL,60,1,NULL);
INSERT INTO "assignments" VALUES(6,3,'Rings',NULL,'2025-02-14 09:00:00.000000','2025-03-23 09:00:00.000000','2025-03-23 09:00:00.000000',0,NULL,0,NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE audit_log (
	id INTEGER NOT NULL, 
	class_id INTEGER, 
	recorded_at DATETIME NOT NULL, 
	actor TEXT NOT NULL, 
	action TEXT NOT NULL, 
	reason TEXT NOT NULL, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id), 
	CONSTRAINT fk_audit_log_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE SET NULL
);
INSERT INTO "audit_log" VALUES(1,1,'2025-03-03 15:00:00.776392','The command line','Made the class Autumn','');
INSERT INTO "audit_log" VALUES(2,1,'2025-03-03 15:00:00.784582','The command line','Added Ada Example (0002) to the roster','');
INSERT INTO "audit_log" VALUES(3,1,'2025-03-03 15:00:00.786669','Ada Example (ada)','Joined as Ada Example (0002), by invitation','');
INSERT INTO "audit_log" VALUES(4,1,'2025-03-03 15:00:00.787877','The command line','Added Bo Example (0003) to the roster','');
INSERT INTO "audit_log" VALUES(5,1,'2025-03-03 15:00:00.788621','Bo Example (bo)','Joined as Bo Example (0003), by invitation','');
INSERT INTO "audit_log" VALUES(6,1,'2025-03-03 15:00:00.789904','The command line','Added =Zoë <b>Example</b> (zoe@example.org) to the roster','');
INSERT INTO "audit_log" VALUES(7,1,'2025-03-03 15:00:00.790566','Teacher Example (teacher)','Invited =Zoë <b>Example</b> (zoe@example.org)','');
INSERT INTO "audit_log" VALUES(8,1,'2025-03-03 15:00:02.077745','The command line','Assigned Week 1: opening Sat 1 Feb 2025, 10:00 EST; due Sat 1 Mar 2025, 22:00 EST; closing Tue 4 Mar 2025, 10:00 EST; penalty 12.5% a day; attempts 9; solutions held; hints off; exercises The mean (10), Pick: Sharing it out (10), Pick: The ends (10)','');
INSERT INTO "audit_log" VALUES(9,1,'2025-03-03 15:00:02.087023','The command line','Assigned Week 2: opening Sat 1 Feb 2025, 10:00 EST; due Mon 10 Mar 2025, 11:00 EDT; closing Mon 10 Mar 2025, 11:00 EDT; penalty 0% a day; attempts unlimited; solutions not held; hints on; exercises The mean (10), A guess (10)','');
INSERT INTO "audit_log" VALUES(10,1,'2025-03-03 15:00:02.092380','The command line','Changed the extension of Week 1 for Bo Example (0003) from none to 1 day and 2 attempts','');
INSERT INTO "audit_log" VALUES(11,1,'2025-03-03 15:00:02.399292','Teacher Example (teacher)','Overrode the mark for Ada Example (0002), Week 1, Pick: Sharing it out: from 0 to 3.25','On paper');
INSERT INTO "audit_log" VALUES(12,2,'2025-03-03 15:00:02.491195','The command line','Made the class Spring','');
INSERT INTO "audit_log" VALUES(13,2,'2025-03-03 15:00:02.499094','The command line','Added Dee Example to the roster','');
INSERT INTO "audit_log" VALUES(14,2,'2025-03-03 15:00:02.500665','Dee Example (dee)','Joined as Dee Example, by invitation','');
INSERT INTO "audit_log" VALUES(15,2,'2025-03-03 15:00:02.502247','The command line','Added Eve Example to the roster','');
INSERT INTO "audit_log" VALUES(16,2,'2025-03-03 15:00:02.503617','Eve Example (eve)','Joined as Eve Example, by invitation','');
INSERT INTO "audit_log" VALUES(17,2,'2025-03-03 15:00:02.516572','Teacher Example (teacher)','Made Flo Example (flo) an assistant of the class','');
INSERT INTO "audit_log" VALUES(18,2,'2025-03-03 15:00:02.525778','Teacher Example (teacher)','Turned similarity on','');
INSERT INTO "audit_log" VALUES(19,2,'2025-03-03 15:00:02.540933','Teacher Example (teacher)','Changed the late days from none to 3 (at most 1 an assignment)','');
INSERT INTO "audit_log" VALUES(20,2,'2025-03-03 15:00:03.000461','The command line','Assigned Homework: opening Sat 1 Feb 2025, 15:00 GMT; due Tue 4 Mar 2025, 15:00 GMT; closing Sat 8 Mar 2025, 15:00 GMT; penalty 10% a day; attempts unlimited; solutions not held; hints on; exercises Dawn (10), An average (10), A tally (10)','');
INSERT INTO "audit_log" VALUES(21,2,'2025-03-03 15:00:03.025068','Teacher Example (teacher)','Changed the assignment Homework: points for code style from none to 2','');
INSERT INTO "audit_log" VALUES(22,2,'2025-03-03 15:00:04.568690','Teacher Example (teacher)','Wrote a note on a mistake in A tally: "Which way should the total go?"','');
INSERT INTO "audit_log" VALUES(23,2,'2025-03-11 03:00:05.936589','Flo Example (flo)','Added "The axes have no labels" (-0.5) to the rubric for Question 2 of Dawn','');
INSERT INTO "audit_log" VALUES(24,2,'2025-03-11 03:00:05.968651','Flo Example (flo)','Marked Question 2 of Dawn for Dee Example: 1.5 out of 2','');
INSERT INTO "audit_log" VALUES(25,2,'2025-03-11 03:00:05.998997','Flo Example (flo)','Marked Question 2 of Dawn for Eve Example: 1 out of 2','');
INSERT INTO "audit_log" VALUES(26,2,'2025-03-11 03:00:06.025791','Flo Example (flo)','Marked Question 3 of Dawn for Eve Example: 3 out of 3','');
INSERT INTO "audit_log" VALUES(27,2,'2025-03-11 03:00:06.051527','Flo Example (flo)','Marked Question 3 of Dawn for Dee Example: 1 out of 3','');
INSERT INTO "audit_log" VALUES(28,2,'2025-03-11 03:00:06.076480','Teacher Example (teacher)','Marked Clarity of An average for Dee Example: 1.25 out of 2','');
INSERT INTO "audit_log" VALUES(29,2,'2025-03-11 03:00:06.091583','Teacher Example (teacher)','Added "Clear names" (+1.5) to the rubric for code style','');
INSERT INTO "audit_log" VALUES(30,2,'2025-03-11 03:00:06.106805','Teacher Example (teacher)','Marked Code style of A tally for Dee Example: 1.5 out of 2','');
INSERT INTO "audit_log" VALUES(31,2,'2025-03-11 03:00:06.122666','Teacher Example (teacher)','Released the reviews of Homework','');
INSERT INTO "audit_log" VALUES(32,2,'2025-03-11 03:00:06.138796','Dee Example (dee)','Asked for a second look at Question 2 of Dawn','Please look again.');
INSERT INTO "audit_log" VALUES(33,2,'2025-03-11 03:00:06.150936','Dee Example (dee)','Asked for a second look at Question 3 of Dawn','Please look again.');
INSERT INTO "audit_log" VALUES(34,2,'2025-03-11 03:00:06.183966','Flo Example (flo)','Marked Question 3 of Dawn for Dee Example: from 1 to 2 out of 3','');
INSERT INTO "audit_log" VALUES(35,2,'2025-03-11 03:00:06.185199','Flo Example (flo)','Replied to the request of Dee Example for a second look at Question 3 of Dawn','One more.');
INSERT INTO "audit_log" VALUES(36,2,'2025-03-11 03:00:06.213975','Teacher Example (teacher)','Changed the extra time in exams of Eve Example from 0% to 25%','');
INSERT INTO "audit_log" VALUES(37,2,'2025-03-11 03:00:06.227167','Teacher Example (teacher)','Assigned Midterm: opening Sun 9 Mar 2025, 03:00 GMT; due Wed 12 Mar 2025, 03:00 GMT; closing Wed 12 Mar 2025, 03:00 GMT; penalty 0% a day; attempts 3; solutions held; hints off; exercises Pool A (10), Why birds sing (10); time limit 60 minutes; results held until released; pool A Count up, A survey','');
INSERT INTO "audit_log" VALUES(38,2,'2025-03-11 03:00:06.272093','Teacher Example (teacher)','Gave Eve Example 5 more minutes in Midterm','A fire alarm');
INSERT INTO "audit_log" VALUES(39,2,'2025-03-11 05:00:06.555558','Teacher Example (teacher)','Gave Eve Example 10 more minutes in Midterm','');
INSERT INTO "audit_log" VALUES(40,2,'2025-03-11 07:00:06.614614','Teacher Example (teacher)','Marked Why of Why birds sing for Eve Example: 2 out of 3','');
INSERT INTO "audit_log" VALUES(41,2,'2025-03-11 07:00:06.661975','Teacher Example (teacher)','Marked Where of Why birds sing for Eve Example: 1 out of 2','');
INSERT INTO "audit_log" VALUES(42,2,'2025-03-13 07:00:06.682086','Teacher Example (teacher)','Released the results of Midterm','');
INSERT INTO "audit_log" VALUES(43,2,'2025-03-13 07:00:06.691882','Teacher Example (teacher)','Assigned Final: opening Tue 11 Mar 2025, 07:00 GMT; due Fri 14 Mar 2025, 07:00 GMT; closing Fri 14 Mar 2025, 07:00 GMT; penalty 0% a day; attempts unlimited; solutions held; hints off; exercises Double (10); time limit 60 minutes; results held until released','');
INSERT INTO "audit_log" VALUES(44,NULL,'2025-03-16 09:00:07.324602','The command line','Applied regrade 1, of The mean for everyone. Verdicts changed: 1 of 3. Marks up: 2, down: 0','');
INSERT INTO "audit_log" VALUES(45,1,'2025-03-16 09:00:07.324956','The command line','Regraded The mean for Bo Example (0003) in Week 1: from 4.38 to 6.56','');
INSERT INTO "audit_log" VALUES(46,1,'2025-03-16 09:00:07.324956','The command line','Regraded The mean for Bo Example (0003) in Week 2: from 5 to 7.5','');
INSERT INTO "audit_log" VALUES(47,1,'2025-03-16 09:00:07.324956','The command line','Applied regrade 1, of The mean for everyone. Verdicts changed: 1 of 3. Marks up: 2, down: 0','');
INSERT INTO "audit_log" VALUES(48,2,'2025-03-16 09:00:08.710476','Teacher Example (teacher)','Invited Hal Example as instructor','');
INSERT INTO "audit_log" VALUES(49,NULL,'2025-03-16 09:00:08.858454','Administrator 8 (administrator8@example.org)','Registered the LMS 127.0.0.1 (https://canvas.test)','');
INSERT INTO "audit_log" VALUES(50,NULL,'2025-03-16 09:00:08.877919','Administrator 8 (administrator8@example.org)','Changed the LMS 127.0.0.1 (https://canvas.test)','');
INSERT INTO "audit_log" VALUES(51,3,'2025-03-16 09:00:08.951126','Ines Instructor (ines-instructor@uni.test)','Made the class Summer','');
INSERT INTO "audit_log" VALUES(52,3,'2025-03-16 09:00:08.955596','Ines Instructor (ines-instructor@uni.test)','Connected the class to Statistics, in 127.0.0.1','');
INSERT INTO "audit_log" VALUES(53,3,'2025-03-16 09:00:08.986869','The command line','Assigned Rings: opening Fri 14 Feb 2025, 04:00 EST; due Sun 23 Mar 2025, 05:00 EDT; closing Sun 23 Mar 2025, 05:00 EDT; penalty 0% a day; attempts unlimited; solutions not held; hints on; exercises The mean ring (10)','');
INSERT INTO "audit_log" VALUES(54,3,'2025-03-16 09:00:09.307673','127.0.0.1 (LMS)','Added Ivy Example (0042) to the roster','');
INSERT INTO "audit_log" VALUES(55,3,'2025-03-16 09:00:09.311058','127.0.0.1 (LMS)','Gave Ivy Example (0042) to the account Ivy Example (ivy-example@uni.test)','');
INSERT INTO "audit_log" VALUES(56,3,'2025-03-16 09:00:09.415765','127.0.0.1 (LMS)','Added Jo Example (jo-example@uni.test) to the roster','');
INSERT INTO "audit_log" VALUES(57,3,'2025-03-16 09:00:09.417794','127.0.0.1 (LMS)','Gave Jo Example (jo-example@uni.test) to the account Jo Example (jo-example@uni.test)','');
INSERT INTO "audit_log" VALUES(58,NULL,'2025-03-16 09:00:09.577843','Teacher Example (teacher)','Set sign-up to roster, with guests on','');
CREATE TABLE class_staff (
	class_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	role TEXT NOT NULL, 
	CONSTRAINT pk_class_staff PRIMARY KEY (class_id, learner_id), 
	CONSTRAINT fk_class_staff_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_class_staff_learner_id FOREIGN KEY(learner_id) REFERENCES accounts (learner_id) ON DELETE CASCADE
);
INSERT INTO "class_staff" VALUES(2,8,'assistant');
INSERT INTO "class_staff" VALUES(3,12,'instructor');
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	time_zone TEXT NOT NULL, 
	code TEXT NOT NULL, course TEXT DEFAULT '' NOT NULL, similarity BOOLEAN DEFAULT 0 NOT NULL, late_days INTEGER DEFAULT '0' NOT NULL, late_day_limit INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT uq_classes_name UNIQUE (name), 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'Autumn','America/New_York','DTVB3-C9VFB','',0,0,0);
INSERT INTO "classes" VALUES(2,'Spring','Europe/London','4WDNG-4KFHM','',1,3,1);
INSERT INTO "classes" VALUES(3,'Summer','America/New_York','39XB4-MK74M','trees',0,0,0);
CREATE TABLE comments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	submission_id INTEGER, 
	author_id INTEGER, 
	author TEXT NOT NULL, 
	written_at DATETIME NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT fk_comments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_comments_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT fk_comments_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_comments_author_id FOREIGN KEY(author_id) REFERENCES learners (id) ON DELETE SET NULL
);
INSERT INTO "comments" VALUES(1,1,2,'tally',7,1,'Teacher Example','2025-03-03 15:00:02.121882','Try <b>this</b>:
    sum(xs)');
CREATE TABLE courses (
	"key" TEXT NOT NULL, 
	id TEXT NOT NULL, 
	CONSTRAINT pk_courses PRIMARY KEY ("key"), 
	CONSTRAINT uq_courses_id UNIQUE (id)
);
INSERT INTO "courses" VALUES('','birdsong');
INSERT INTO "courses" VALUES('trees','trees');
CREATE TABLE displaced_drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	cell TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	source BLOB NOT NULL, writer TEXT, sequence INTEGER, course TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_displaced_drafts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "displaced_drafts" VALUES(1,2,'mean','','2025-03-03 15:00:01.443785',X'23204F6E20746865206C6170746F70','laptop',1,'');
CREATE TABLE draft_history (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	cell TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	source BLOB NOT NULL, course TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_draft_history_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "draft_history" VALUES(1,6,'average','','2025-03-03 15:00:02.991947',X'232054686520666972737420747279','');
CREATE TABLE "drafts" (
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	cell TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	writer TEXT, 
	saved_at DATETIME NOT NULL, 
	source BLOB, 
	sequence INTEGER DEFAULT '0' NOT NULL, 
	seen JSON DEFAULT '{}' NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY (learner_id, course, page, cell), 
	CONSTRAINT fk_drafts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(2,'sums/1','6eb6b81612',1,'43c1390e3ca788c13ac8ae05a4c635d3494b05ba3fc82120d0dd808a953cccb4','2025-03-03 15:00:01.425854',X'7072696E742827C3A92729',1,'{"43c1390e3ca788c13ac8ae05a4c635d3494b05ba3fc82120d0dd808a953cccb4": 1}','');
INSERT INTO "drafts" VALUES(2,'mean','',2,'phone','2025-03-03 15:00:01.460214',X'23204F6E207468652070686F6E65',1,'{"laptop": 1, "phone": 1}','');
INSERT INTO "drafts" VALUES(6,'mean','',1,'512f13d581d585edf7c120ab156d6632207ee6dde166647f58d2ac59f2914e8e','2025-03-03 15:00:02.620844',X'232041732061206775657374',1,'{"512f13d581d585edf7c120ab156d6632207ee6dde166647f58d2ac59f2914e8e": 1}','');
INSERT INTO "drafts" VALUES(6,'birds/3','parsons-7e58ed5e5e',1,'1bf7a639fc558028dee8159b6d7ca3fcb8be967b16e209c8504ce430aec6a002','2025-03-03 15:00:02.956054',X'64656620636F756E74286269726473293A0A',1,'{"1bf7a639fc558028dee8159b6d7ca3fcb8be967b16e209c8504ce430aec6a002": 1}','');
INSERT INTO "drafts" VALUES(6,'birds/3','parsons-7e58ed5e5e-solved',1,'11928a4b71f815c3576ddb9ea013ca35992e958e28fe4dd435e0f3c48c79e956','2025-03-03 15:00:02.966206',X'64656620636F756E74286269726473293A0A2020202072657475726E206C656E286269726473290A7072696E7428636F756E74285B227772656E225D29290A',1,'{"11928a4b71f815c3576ddb9ea013ca35992e958e28fe4dd435e0f3c48c79e956": 1}','');
INSERT INTO "drafts" VALUES(6,'birds/3','77f1e933d1-cell2',1,'9954cc9a4f8fba851e235394dbb91b9bf6ead2cc4db89238577dde525c6e6b34','2025-03-03 15:00:02.974766',X'636F756E74202F2033',1,'{"9954cc9a4f8fba851e235394dbb91b9bf6ead2cc4db89238577dde525c6e6b34": 1}','');
INSERT INTO "drafts" VALUES(6,'average','',1,'1d95802bc9ea26d97809e3807f8e4e67c69ea9659f9f9c93877bb01a93d87e3e','2025-03-03 15:00:02.982863',X'2320546865206C61737420747279',1,'{"1d95802bc9ea26d97809e3807f8e4e67c69ea9659f9f9c93877bb01a93d87e3e": 1}','');
INSERT INTO "drafts" VALUES(6,'dawn','minutes',1,'f78446c8843c58978491799582dacd339e150ea29303d4d3b186bf1198e5ad08','2025-03-03 15:00:03.035121',X'646566206D696E75746573287365636F6E6473293A0A2020202072657475726E207365636F6E6473202F2F204D494E555445',1,'{"f78446c8843c58978491799582dacd339e150ea29303d4d3b186bf1198e5ad08": 1}','');
INSERT INTO "drafts" VALUES(6,'dawn','added:code:0.5:ab12:minutes',1,'55b73f0b434d4b1b111e94ffc21d491f33aa8c0945a1f1dd22d98e01ff6ce8e6','2025-03-03 15:00:03.043689',X'7072696E74286D696E7574657328393029290A6F776C73',1,'{"55b73f0b434d4b1b111e94ffc21d491f33aa8c0945a1f1dd22d98e01ff6ce8e6": 1}','');
INSERT INTO "drafts" VALUES(6,'dawn','chart',1,'df42f2af99fed51e4d4c52b5cffb8101a307f2859dc5384d4f98db77f2259806','2025-03-03 15:00:03.052474',X'706C6F7428736F6E67732C206B696E643D226261722229',1,'{"df42f2af99fed51e4d4c52b5cffb8101a307f2859dc5384d4f98db77f2259806": 1}','');
INSERT INTO "drafts" VALUES(6,'dawn','reading',1,'d3e88382aec53d09fed63f94246eedd783a76e6d3a0b135bc4849faeb6d9ebf3','2025-03-03 15:00:03.061821',X'546865202A7365636F6E642A2069730A746865206C6F6E676573742E',1,'{"d3e88382aec53d09fed63f94246eedd783a76e6d3a0b135bc4849faeb6d9ebf3": 1}','');
INSERT INTO "drafts" VALUES(7,'dawn','minutes',1,'17789c31d44c98e8580c67023eccbc778a9e60f5ced4655ea884fe5620e1e201','2025-03-06 03:00:04.579195',X'646566206D696E75746573287365636F6E6473293A0A2020202072657475726E207365636F6E6473202F2F204D494E555445',1,'{"17789c31d44c98e8580c67023eccbc778a9e60f5ced4655ea884fe5620e1e201": 1}','');
INSERT INTO "drafts" VALUES(7,'dawn','added:code:0.5:ab12:minutes',1,'5cc573ec565c0550dc10ab518f630758a1de084ef501b67bf5608766dc9e63e2','2025-03-06 03:00:04.594158',X'7072696E74286D696E7574657328393029290A6F776C73',1,'{"5cc573ec565c0550dc10ab518f630758a1de084ef501b67bf5608766dc9e63e2": 1}','');
INSERT INTO "drafts" VALUES(7,'dawn','chart',1,'90a98d7d087a8c7e5c0aaa3626376b648f5bf874c73add3474d2b970c63268fc','2025-03-06 03:00:04.606822',X'696D706F7274206D6174706C6F746C69622E7079706C6F7420617320706C740A0A706C742E6669677572652866696773697A653D28302E322C20302E3229290A706C742E706C6F7428736F6E6773293B',1,'{"90a98d7d087a8c7e5c0aaa3626376b648f5bf874c73add3474d2b970c63268fc": 1}','');
INSERT INTO "drafts" VALUES(7,'dawn','reading',1,'4e4994c1d795c814cfad3a001da30bb29b2becc2aa5e29dd99a8e63eb86935ab','2025-03-06 03:00:04.619003',X'546865202A7365636F6E642A2069730A746865206C6F6E676573742E',1,'{"4e4994c1d795c814cfad3a001da30bb29b2becc2aa5e29dd99a8e63eb86935ab": 1}','');
INSERT INTO "drafts" VALUES(7,'essay','d3ae14a50b',1,'c43e0a4e5e7b303cf00f5b9e94d22dbc8ae1602f53586ac8d9e44fde0b72ac9d','2025-03-11 03:00:06.406356',X'546F2062652068656172642E',1,'{"c43e0a4e5e7b303cf00f5b9e94d22dbc8ae1602f53586ac8d9e44fde0b72ac9d": 1}','');
INSERT INTO "drafts" VALUES(7,'essay','1daaa38f33',1,'98b04363ff68391893672f945677a7d564c410b62180218450078ddea4ccf0e9','2025-03-11 03:00:06.417797',X'557020686967682E',1,'{"98b04363ff68391893672f945677a7d564c410b62180218450078ddea4ccf0e9": 1}','');
INSERT INTO "drafts" VALUES(1,'dawn','minutes',1,'a63c840c33a1fd323974e24288a14a7e193a334c91ff81bbb2f3b5e16ef520d1','2025-03-16 09:00:08.340683',X'646566206D696E75746573287365636F6E6473293A0A2020202072657475726E207365636F6E6473202F2F204D494E555445',1,'{"a63c840c33a1fd323974e24288a14a7e193a334c91ff81bbb2f3b5e16ef520d1": 1}','');
INSERT INTO "drafts" VALUES(1,'dawn','added:code:0.5:ab12:minutes',1,'f991d5df91876ebb52bf0ced0f990a7d7a53bc5eea109e9e5d2cf949f51d5c13','2025-03-16 09:00:08.352913',X'7072696E74286D696E7574657328393029290A6F776C73',1,'{"f991d5df91876ebb52bf0ced0f990a7d7a53bc5eea109e9e5d2cf949f51d5c13": 1}','');
INSERT INTO "drafts" VALUES(1,'dawn','chart',1,'2d2f47bacb2a01848cff551ca31200551ac614606eb06823261f041621ca5c5b','2025-03-16 09:00:08.360366',X'706C6F7428736F6E67732C206B696E643D226261722229',1,'{"2d2f47bacb2a01848cff551ca31200551ac614606eb06823261f041621ca5c5b": 1}','');
INSERT INTO "drafts" VALUES(1,'dawn','reading',1,'38d2a4d4fdfd46d575a8a41c7effb819d10cefdb278b93b19ac7f1dd6d391c3b','2025-03-16 09:00:08.372455',X'546865202A7365636F6E642A2069730A746865206C6F6E676573742E',1,'{"38d2a4d4fdfd46d575a8a41c7effb819d10cefdb278b93b19ac7f1dd6d391c3b": 1}','');
CREATE TABLE earlier_terms (
	id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	enrolment_id INTEGER, 
	replaced_at DATETIME NOT NULL, 
	opens_at DATETIME NOT NULL, 
	closes_at DATETIME NOT NULL, 
	cap INTEGER, 
	CONSTRAINT pk_earlier_terms PRIMARY KEY (id), 
	CONSTRAINT fk_earlier_terms_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_earlier_terms_enrolment_id FOREIGN KEY(enrolment_id) REFERENCES enrolments (id) ON DELETE CASCADE
);
INSERT INTO "earlier_terms" VALUES(1,1,2,'2025-03-03 15:00:02.090857','2025-02-01 15:00:00.000000','2025-03-04 15:00:00.000000',9);
CREATE TABLE enrolments (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	login TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	learner_id INTEGER, 
	withdrawn BOOLEAN NOT NULL, 
	CONSTRAINT fk_enrolments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_enrolments_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE SET NULL, 
	CONSTRAINT uq_enrolments_class_id_learner_id UNIQUE (class_id, learner_id)
);
INSERT INTO "enrolments" VALUES(1,1,'Ada Example','','','0002',2,0);
INSERT INTO "enrolments" VALUES(2,1,'Bo Example','','','0003',3,0);
INSERT INTO "enrolments" VALUES(3,1,'=Zoë <b>Example</b>','zoe@example.org','','',NULL,0);
INSERT INTO "enrolments" VALUES(4,2,'Dee Example','','','',6,0);
INSERT INTO "enrolments" VALUES(5,2,'Eve Example','','','',7,0);
INSERT INTO "enrolments" VALUES(6,3,'Ivy Example','ivy-example@uni.test','','0042',13,0);
INSERT INTO "enrolments" VALUES(7,3,'Jo Example','jo-example@uni.test','','',14,0);
CREATE TABLE extensions (
	assignment_id INTEGER NOT NULL, 
	enrolment_id INTEGER NOT NULL, 
	days INTEGER NOT NULL, 
	attempts INTEGER NOT NULL, 
	CONSTRAINT pk_extensions PRIMARY KEY (assignment_id, enrolment_id), 
	CONSTRAINT fk_extensions_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_extensions_enrolment_id FOREIGN KEY(enrolment_id) REFERENCES enrolments (id) ON DELETE CASCADE
);
INSERT INTO "extensions" VALUES(1,2,1,2);
CREATE TABLE extra_time (
	enrolment_id INTEGER NOT NULL, 
	percent INTEGER NOT NULL, 
	CONSTRAINT pk_extra_time PRIMARY KEY (enrolment_id), 
	CONSTRAINT fk_extra_time_enrolment_id FOREIGN KEY(enrolment_id) REFERENCES enrolments (id) ON DELETE CASCADE
);
INSERT INTO "extra_time" VALUES(5,25);
CREATE TABLE grading_outputs (
	grading_id INTEGER NOT NULL, 
	part TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	events JSON NOT NULL, 
	CONSTRAINT pk_grading_outputs PRIMARY KEY (grading_id, part), 
	CONSTRAINT fk_grading_outputs_grading_id FOREIGN KEY(grading_id) REFERENCES gradings (id) ON DELETE CASCADE
);
INSERT INTO "grading_outputs" VALUES(9,'chart','2cc5d6be6774ab5776af543bb8642ffd87af6afa0b8af5a6706831bf3ff8ece3','[{"type": "chart", "title": null, "xlabel": null, "ylabel": null, "xlim": null, "ylim": null, "equal": false, "xscale": "linear", "series": [{"kind": "bar", "label": null, "x": [0, 1, 2], "y": [30, 90, 60]}]}]');
INSERT INTO "grading_outputs" VALUES(12,'chart','a8b5721490ef38ea6fec5c16e68409bd1c71d1c1a62c8132534a267779f30fab','[{"type": "image", "png": "iVBORw0KGgoAAAANSUhEUgAAAEMAAAA8CAYAAAA9vgdnAAAAOnRFWHRTb2Z0d2FyZQBNYXRwbG90bGliIHZlcnNpb24zLjExLjIsIGh0dHBzOi8vbWF0cGxvdGxpYi5vcmcvgI3uAAAAAAlwSFlzAAAPYQAAD2EBqD+naQAAB5dJREFUeJztmm1MVNkZx/8MuDPjOMMAsSLIkAGRlHFwFwVCG9DqWkD6gWriW2oXKX5AjMtG40tMisT4jZrMrsYU6uouFRSbrh8IUTFg00LKtCA48YMvMDDMQuRtXmEYxHn6gXJ7LzDKGbt10txfcj+cZ57nOef+55zn3HNnQoiIIAIAkHzoAQQTohg8RDF4iGLwEMXgIYrBQxSDhygGD1EMHmEszpcuXcLIyMgie3JyMg4fPgwAaG1txf379wWfy+VyVFRULLsfn8+HoaEhKJVKhISEsAwRRASXy4WYmBhIJGzfNZMYSqUSMzMzXHt6ehqVlZU4deoUZ2tra0NdXR2OHj3K2WQyGdOghoaGEBcXxxSzkMHBQaxbt44phkmMI0eOCNp1dXUAgJKSEoE9JiYGZ86cYRoIH6VSCWDuhlQqFWe3TkzhF1/9DbO+ueNUVkIUvjzwCeQfhXI+TqcTcXFxXA4WmMRYyLVr17Bt2zYkJSUJ7KOjo7h48SJkMhkyMjKQnZ3NlHd+aahUKoEY3zzoh2+FHCnRSlgmptDxvQdffPcM1z5LFwjCz8FCwAXUbDajtbV10WwB5m7C6XTi+fPnyM/Px8GDB/G2w7HX64XT6RRcC7GMT+FPXVYAwMVfbsQ3xRlQfBSK9t5xFN/4B6ZmZgO9lf9AAXLu3DmKjIwkj8cjsPf29pLP5+Pajx8/phUrVlBtba3fXBUVFQRg0eVwODifkw3dFH+6kX71h79ztn/2j5Put/co/nQj7ft9O016X5PD4VgUu1xCiJb/PuP27duora0FEaGlpQXR0dHIzMzErVu3BH59fX24fPkyBgYGkJSUhObmZmzevBnV1dVL5vV6vfB6vVx7ft07HA6oVCoMjE9i++/+gjc+wp+P/gRpmgjOt3PAhs++NsLtnUWmNhKGPclYuzqKi2WBaZm8ePECL1++RHp6Oqanp3Hy5EluS52nt7cXW7ZswdDQEAoLC9HT0wOTyQS73e43r1Qq5erDwjoBAF+1vMQbH2HrhtUCIQBgc3wEvv1NBpTSMHSYJ1D6xy6WWxLAXEDVajVMJhOysrJQVla26POysjIkJCSgvr4eISEh0Gg0uHfvHiYnJwMaYP/YJL57/D0A4IudG5b0SdPMCfLra0Z0DtgC6gcIoICazWbcvXsXEokEV69exevXrwWfP3r0CCMjIzh27Bj27duH3NxcpKSkwGq1BjTAL1te4I2P8LPk1fg4Tu3X7xNNBGpLMrFGJQ2oH4BRDIlEgvT0dOzZsweFhYWoqqpCVlYWt96npqbg9XpRUlICvV6PgoICdHV14dChQ+jv7/eb199uYh5z4+6/Z8Xnny49K/h8HKdG0+ds27gAlmq7sEJbrVZSKBRkMBiIiMhmsxEAamhoEPgZDAaSyWR+8/rbTUq//ivFn26kw9eNTGNEgLsJ08xYWNhiY2ORlpaGzs5OAMCqVasQGhqKiYkJgd/4+DjUarXfvGfPnoXD4eCuwcFBAECTaRgAUP5pkt/Y/ybv9QQKADabDRs2zE3hsLAw6HQ69PT0CHy6u7uxadMmvzmkUimk0sVr3UfAz3/8I6SuU7/vMJcHyzSqrq6mmZkZrn39+nUCQI2NjZytqqqKoqKiyGw2ExFRd3c3SaVSunnz5rL7mZ/qceUNZLLaWYb4XsuEaWZYrVZotVokJiZibGwMVqsVBoMBBQUFnM/x48dhNBqRmpoKvV6P7u5uFBcX48CBAyxfEADgp/EroVGGLPl47o95XwrgtzGmJ9D5zp48eYKVK1ciOTkZCoViSb9nz57BYrFg/fr10Gq1TIPq6+tDYmIiU8xCent7kZCQwBTDLMb/ArvdjoiICFgsFoSHhzPFOhwOaDQa2Gy2txbtpXjvAvpDMP+GKjw8nPl8sTAHU0xAPf2fIorBIyjFkEqlqKioWPLZ44eMDcoC+qEIypnxoRDF4CGKwSPonjOICEajEcPDw0hJSeEOge/C5XKhq6sLXq8XqampiI6ODqjzoMHpdFJ2djatXbuWdu7cSQqFgsrLy98Zd/78eYqNjaWtW7fSjh07SC6X04ULF5j7DyoxTpw4QVqtlsbHx4mIqKOjgyQSieBUvBQ1NTXkcrm4dlNTEwGgtrY2pv6DSow1a9ZQZWWlwJaTk0P79+9nziWXy+nKlStMMUFTQEdHR/Hq1Sts3LhRYNfr9TCZTEy52tvb4fF4FuV6F0EjhsPhAABERkYK7FFRUW/9zWUhNpsNRUVF2LVrF3JycpjGEDRizD8+u91ugd3tdi/7Lw1OpxP5+flQq9Wor69nHkPQbK0xMTGQyWSwWCwC+8DAwLJe0rhcLuTl5WF2dhYPHz4M6OgfNDMjNDQUubm5uHPnDmez2+148OCB4LXiUrjdbuTl5WFmZgbNzc3ML3XmCaqD2tOnT5GVlYWCggJkZ2fjxo0b8Hg8MBqNkMvlfuO2b98Oo9GIqqoqgRA6nQ56vX7Z/QeVGMDcu8uamhoMDw9Dp9OhtLT0nf/CKSoqwvT09CL77t27sXfv3mX3HXRifEiCpmYEA6IYPEQxeIhi8BDF4CGKwUMUg4coBg9RDB6iGDxEMXiIYvD4FwNK9BxXbJ3HAAAAAElFTkSuQmCC", "alt": "A figure"}]');
INSERT INTO "grading_outputs" VALUES(29,'chart','2cc5d6be6774ab5776af543bb8642ffd87af6afa0b8af5a6706831bf3ff8ece3','[{"type": "chart", "title": null, "xlabel": null, "ylabel": null, "xlim": null, "ylim": null, "equal": false, "xscale": "linear", "series": [{"kind": "bar", "label": null, "x": [0, 1, 2], "y": [30, 90, 60]}]}]');
CREATE TABLE gradings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	submission_id INTEGER NOT NULL, 
	current BOOLEAN NOT NULL, 
	status TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	lease_until DATETIME, 
	queued_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	digest TEXT, 
	verdict TEXT, 
	score FLOAT, 
	report JSON, behaviour TEXT, tier INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT fk_gradings_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "gradings" VALUES(1,1,0,'done',1,1,'2025-03-03 15:00:21.503531','2025-03-03 15:00:01.503523','2025-03-03 15:00:01.898373','a9a9fdc0cf1af265a8cabb185d16f136e72f3250e1b6a887160339cf9ed7b8ef','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 1}, {"title": "Refuses an empty list", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(2,2,1,'done',1,1,'2025-03-03 15:00:21.911564','2025-03-03 15:00:01.911559','2025-03-03 15:00:01.923513','0c8774791e2b690a0907a185e0b40f7d9645fbb47a0444607a5d57aa9dc19f65','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Keeps a total", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(3,3,1,'done',1,1,'2025-03-03 15:00:21.934363','2025-03-03 15:00:01.934359','2025-03-03 15:00:01.941057','19d805ae24f56efb4b5adee394388f6648b6622e27087e3be10cc81b46b55d37','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Reads the file", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(4,4,0,'done',0,1,'2025-03-03 15:00:21.948202','2025-03-03 15:00:01.948198','2025-03-03 15:00:01.961913','a9a9fdc0cf1af265a8cabb185d16f136e72f3250e1b6a887160339cf9ed7b8ef','wrong',0.5,'{"verdict": "wrong", "score": 0.5, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 1}, {"title": "Refuses an empty list", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "mean([])", "expected": ["", "raises ValueError", ""], "difference": "The call should raise ValueError, but it raised ZeroDivisionError.", "output": "", "returned": ["", "raises ZeroDivisionError", ""], "error": {"kind": "ZeroDivisionError", "message": "division by zero", "line": 2, "frames": [{"file": "submission.py", "line": 2, "function": "mean", "code": "return sum(xs) / len(xs)  # D\u00e9j\u00e0 vu"}], "explanation": "This divides by zero. Often the divisor is the length of an empty list, or the spread of values that are all equal."}}}], "behaviour": "6f23eb0fcd599324"}','6f23eb0fcd599324',0);
INSERT INTO "gradings" VALUES(5,5,0,'done',0,1,'2025-03-03 15:00:21.970494','2025-03-03 15:00:01.970490','2025-03-03 15:00:01.975427','a9a9fdc0cf1af265a8cabb185d16f136e72f3250e1b6a887160339cf9ed7b8ef','invalid',0.0,'{"verdict": "invalid", "message": "Python cannot read your code at line 1.", "error": {"kind": "SyntaxError", "message": "invalid syntax", "line": 1, "frames": [{"file": "submission.py", "line": 1, "function": "", "code": "def mean(:"}], "explanation": "Python could not read this line. Look for a missing bracket, quote, comma or colon, here or at the end of the line before."}, "score": 0.0, "checks": []}',NULL,0);
INSERT INTO "gradings" VALUES(6,6,1,'done',0,1,'2025-03-03 15:00:21.984719','2025-03-03 15:00:01.984715','2025-03-03 15:00:02.008667','e9f9a52859b634524cfa94e4db83a3a6b21d1dab54fffda5a03148bef46a49d1','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Keeps up", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(7,7,1,'done',0,1,'2025-03-03 15:00:22.017637','2025-03-03 15:00:02.017633','2025-03-03 15:00:02.062946','0c8774791e2b690a0907a185e0b40f7d9645fbb47a0444607a5d57aa9dc19f65','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "Keeps a total", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "tally = Tally()\ntally.add(29)\ntally.add(4)\ntally.total", "expected": ["", "33", ""], "difference": "Expected 33, not 4.", "output": "", "returned": ["", "4", ""]}}], "diagnosis": {"mistake": "forgets", "message": "Each song replaces the total."}, "behaviour": "2a6b5bd013af105c"}','2a6b5bd013af105c',0);
INSERT INTO "gradings" VALUES(8,8,1,'done',1,1,'2025-03-03 15:00:22.668832','2025-03-03 15:00:02.668828','2025-03-03 15:00:02.677006','19d805ae24f56efb4b5adee394388f6648b6622e27087e3be10cc81b46b55d37','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "Reads the file", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "name_of(0)", "expected": ["", "''wren''", ""], "difference": "Expected ''wren'', not ''owl''.", "output": "", "returned": ["", "''owl''", ""]}}], "behaviour": "08a3ec7a705a3896"}','08a3ec7a705a3896',0);
INSERT INTO "gradings" VALUES(9,9,1,'done',1,1,'2025-03-03 15:00:23.080219','2025-03-03 15:00:03.080216','2025-03-03 15:00:03.378985','fcc85df98270b19f9ec74ab48208f560945e4e5ef8963cd925ff7ba397e7f12c','wrong',0.3125,'{"verdict": "wrong", "score": 0.3125, "checks": [{"title": "Question 1: Converts a minute", "verdict": "wrong", "weight": 1.25, "message": "This test failed.", "details": "Line 1:\n>>> minutes(60)\nExpected:\n    1.0\nGot:\n    1", "question": "q1"}, {"title": "Question 1: Converts half a minute", "verdict": "wrong", "weight": 1.5, "message": "Did you round?", "question": "q1"}, {"title": "Question 1: Converts two minutes", "verdict": "passed", "weight": 1.25, "question": "q1"}], "failed_cells": [{"cell": "added:1", "error": {"kind": "NameError", "message": "name ''owls'' is not defined", "line": 2, "frames": [{"file": "code cell 4", "line": 2, "function": "", "code": "owls"}], "explanation": "The name owls is not defined at this point. Check the spelling, and that the line that defines it runs first. If it is meant as text, put it in quotes."}}], "behaviour": "173995e40ea1d45c"}','173995e40ea1d45c',0);
INSERT INTO "gradings" VALUES(10,10,1,'done',1,1,'2025-03-03 15:00:23.390006','2025-03-03 15:00:03.390001','2025-03-03 15:00:04.124892','1e2dcb9e8f870287117b889deb81912c8c517fb77353448dd34f58c3ac708e9f','wrong',0.625,'{"verdict": "wrong", "score": 0.625, "checks": [{"title": "whole.txt", "verdict": "wrong", "weight": 1.0, "message": "This test failed.", "details": "Line 2:\n>>> mean([1, 3])\nExpected:\n    2.0\nGot:\n    2"}, {"title": "test_one", "verdict": "passed", "weight": 4.0}, {"title": "Keeps the half.", "verdict": "wrong", "weight": 2.0, "message": "This test failed."}, {"title": "test_with_zero (case 1)", "verdict": "passed", "weight": 1.0}, {"title": "test_with_zero (case 2)", "verdict": "wrong", "weight": 3.0, "message": "This test failed."}, {"title": "test_negative", "verdict": "passed", "weight": 5.0}], "behaviour": "26bffdf8705f7e68"}','26bffdf8705f7e68',0);
INSERT INTO "gradings" VALUES(11,11,1,'done',1,1,'2025-03-03 15:00:24.141753','2025-03-03 15:00:04.141747','2025-03-03 15:00:04.150195','0c8774791e2b690a0907a185e0b40f7d9645fbb47a0444607a5d57aa9dc19f65','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "Keeps a total", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "tally = Tally()\ntally.add(29)\ntally.add(4)\ntally.total", "expected": ["", "33", ""], "difference": "Expected 33, not -33.", "output": "", "returned": ["", "-33", ""]}}], "behaviour": "43a8b2fd84d240d7"}','43a8b2fd84d240d7',0);
INSERT INTO "gradings" VALUES(12,12,1,'done',1,1,'2025-03-06 03:00:25.617536','2025-03-06 03:00:04.636222','2025-03-06 03:00:05.667816','fcc85df98270b19f9ec74ab48208f560945e4e5ef8963cd925ff7ba397e7f12c','wrong',0.3125,'{"verdict": "wrong", "score": 0.3125, "checks": [{"title": "Question 1: Converts a minute", "verdict": "wrong", "weight": 1.25, "message": "This test failed.", "details": "Line 1:\n>>> minutes(60)\nExpected:\n    1.0\nGot:\n    1", "question": "q1"}, {"title": "Question 1: Converts half a minute", "verdict": "wrong", "weight": 1.5, "message": "Did you round?", "question": "q1"}, {"title": "Question 1: Converts two minutes", "verdict": "passed", "weight": 1.25, "question": "q1"}], "failed_cells": [{"cell": "added:1", "error": {"kind": "NameError", "message": "name ''owls'' is not defined", "line": 2, "frames": [{"file": "code cell 4", "line": 2, "function": "", "code": "owls"}], "explanation": "The name owls is not defined at this point. Check the spelling, and that the line that defines it runs first. If it is meant as text, put it in quotes."}}], "behaviour": "173995e40ea1d45c"}','173995e40ea1d45c',0);
INSERT INTO "gradings" VALUES(13,13,1,'done',1,1,'2025-03-11 03:00:26.377762','2025-03-11 03:00:06.377755','2025-03-11 03:00:06.432424','8d3365dd2ca166bcf9e831b20022e1b0fbbca866944dd534972029d813b2cbd8','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "three.txt", "verdict": "wrong", "weight": 1.0, "message": "This test failed.", "details": "Line 2:\n>>> total([1, 2, 4])\nExpected:\n    7\nGot:\n    3"}], "behaviour": "56bb2214c7bc5475", "diagnosis": {"mistake": "counts", "message": "This counts the songs, and does not add them."}}','56bb2214c7bc5475',0);
INSERT INTO "gradings" VALUES(14,14,1,'done',1,1,'2025-03-11 03:00:26.461364','2025-03-11 03:00:06.461359','2025-03-11 03:00:06.479412','87d87490bfa6b7af11f3fd581fd541475d2efe796cea149d4941cf5094029a36','crashed',0.5,'{"verdict": "crashed", "score": 0.5, "checks": [{"title": "test_minutes", "verdict": "crashed", "weight": 1.0, "message": "Your code raised an exception."}, {"title": "test_seconds", "verdict": "passed", "weight": 1.0}], "behaviour": "e16ba07b1cb0aa37"}','e16ba07b1cb0aa37',0);
INSERT INTO "gradings" VALUES(15,15,1,'done',1000000,1,'2025-03-11 05:00:26.509060','2025-03-11 05:00:06.506899','2025-03-11 05:00:06.513954','bf7f5220141cd4e546ab3d47664e2c9c6bc8f30f113eadf0cade4e15251477f0','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": []}',NULL,0);
INSERT INTO "gradings" VALUES(16,16,1,'done',1,1,'2025-03-13 07:00:26.734540','2025-03-13 07:00:06.734536','2025-03-13 07:00:06.741099','d3309a32e371fe5aa4fde5744f6c3a7e7210be3505a924468990de27e64cc451','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "four", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(17,1,1,'done',1000000,1,NULL,'2025-03-16 09:00:07.198631','2025-03-16 09:00:07.218391','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 3}, {"title": "Refuses an empty list", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(18,4,1,'done',1000000,1,NULL,'2025-03-16 09:00:07.198634','2025-03-16 09:00:07.232268','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','wrong',0.75,'{"verdict": "wrong", "score": 0.75, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 3}, {"title": "Refuses an empty list", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "mean([])", "expected": ["", "raises ValueError", ""], "difference": "The call should raise ValueError, but it raised ZeroDivisionError.", "output": "", "returned": ["", "raises ZeroDivisionError", ""], "error": {"kind": "ZeroDivisionError", "message": "division by zero", "line": 2, "frames": [{"file": "submission.py", "line": 2, "function": "mean", "code": "return sum(xs) / len(xs)  # D\u00e9j\u00e0 vu"}], "explanation": "This divides by zero. Often the divisor is the length of an empty list, or the spread of values that are all equal."}}}], "behaviour": "6f23eb0fcd599324"}','6f23eb0fcd599324',0);
INSERT INTO "gradings" VALUES(19,5,1,'done',1000000,1,NULL,'2025-03-16 09:00:07.198635','2025-03-16 09:00:07.239306','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','invalid',0.0,'{"verdict": "invalid", "message": "Python cannot read your code at line 1.", "error": {"kind": "SyntaxError", "message": "invalid syntax", "line": 1, "frames": [{"file": "submission.py", "line": 1, "function": "", "code": "def mean(:"}], "explanation": "Python could not read this line. Look for a missing bracket, quote, comma or colon, here or at the end of the line before."}, "score": 0.0, "checks": []}',NULL,0);
INSERT INTO "gradings" VALUES(20,1,0,'done',1000000,1,NULL,'2025-03-16 09:00:07.675249','2025-03-16 09:00:07.693979','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 3}, {"title": "Refuses an empty list", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(21,4,0,'done',1000000,1,NULL,'2025-03-16 09:00:07.675256','2025-03-16 09:00:07.707911','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','wrong',0.75,'{"verdict": "wrong", "score": 0.75, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 3}, {"title": "Refuses an empty list", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "mean([])", "expected": ["", "raises ValueError", ""], "difference": "The call should raise ValueError, but it raised ZeroDivisionError.", "output": "", "returned": ["", "raises ZeroDivisionError", ""], "error": {"kind": "ZeroDivisionError", "message": "division by zero", "line": 2, "frames": [{"file": "submission.py", "line": 2, "function": "mean", "code": "return sum(xs) / len(xs)  # D\u00e9j\u00e0 vu"}], "explanation": "This divides by zero. Often the divisor is the length of an empty list, or the spread of values that are all equal."}}}], "behaviour": "6f23eb0fcd599324"}','6f23eb0fcd599324',0);
INSERT INTO "gradings" VALUES(22,5,0,'done',1000000,1,NULL,'2025-03-16 09:00:07.675257','2025-03-16 09:00:07.714015','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','invalid',0.0,'{"verdict": "invalid", "message": "Python cannot read your code at line 1.", "error": {"kind": "SyntaxError", "message": "invalid syntax", "line": 1, "frames": [{"file": "submission.py", "line": 1, "function": "", "code": "def mean(:"}], "explanation": "Python could not read this line. Look for a missing bracket, quote, comma or colon, here or at the end of the line before."}, "score": 0.0, "checks": []}',NULL,0);
INSERT INTO "gradings" VALUES(23,17,1,'done',1,1,'2025-03-16 09:00:27.897651','2025-03-16 09:00:07.897644','2025-03-16 09:00:08.042339','1e2dcb9e8f870287117b889deb81912c8c517fb77353448dd34f58c3ac708e9f','wrong',0.625,'{"verdict": "wrong", "score": 0.625, "checks": [{"title": "whole.txt", "verdict": "wrong", "weight": 1.0, "message": "This test failed.", "details": "Line 2:\n>>> mean([1, 3])\nExpected:\n    2.0\nGot:\n    2"}, {"title": "test_one", "verdict": "passed", "weight": 4.0}, {"title": "Keeps the half.", "verdict": "wrong", "weight": 2.0, "message": "This test failed."}, {"title": "test_with_zero (case 1)", "verdict": "passed", "weight": 1.0}, {"title": "test_with_zero (case 2)", "verdict": "wrong", "weight": 3.0, "message": "This test failed."}, {"title": "test_negative", "verdict": "passed", "weight": 5.0}], "behaviour": "26bffdf8705f7e68"}','26bffdf8705f7e68',0);
INSERT INTO "gradings" VALUES(24,18,1,'done',1,1,'2025-03-16 09:00:28.053343','2025-03-16 09:00:08.053340','2025-03-16 09:00:08.113241','366be7c5a35d520d30e1484ac6fa5435ef5673e0b6ae5011dec473f86015ff5c','wrong',2.85714285714285698425e-01,'{"verdict": "wrong", "score": 0.2857142857142857, "checks": [{"title": "Greets a ringed bird", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "# With this input:\n#   owl 7\n# Run the whole program.", "expected": ["", "Hello, owl 7", ""], "difference": "Line 1 should be \"Hello, owl 7\", but it is \"Hello, owl\".", "output": "owl 7\nHello, owl \n", "returned": ["", "Hello, owl", ""]}}, {"title": "Example: wren", "verdict": "passed", "weight": 1}, {"title": "robin", "verdict": "wrong", "weight": 3.0, "message": "The output is wrong."}, {"title": "rook", "verdict": "passed", "weight": 1}, {"title": "swift", "verdict": "wrong", "weight": 1, "message": "The output is wrong."}], "behaviour": "02ac53152011e832"}','02ac53152011e832',0);
INSERT INTO "gradings" VALUES(25,19,1,'done',1,1,'2025-03-16 09:00:28.124520','2025-03-16 09:00:08.124514','2025-03-16 09:00:08.224654','0452891504396bf9b89ad521d39f602ad80d006a25a5633640eddc3995f5780a','wrong',0.75,'{"verdict": "wrong", "score": 0.75, "checks": [{"title": "Passes the correct code", "verdict": "passed", "weight": 0}, {"title": "Catches the faulty version: floors", "verdict": "passed", "weight": 3.0}, {"title": "Catches the faulty version: halves", "verdict": "wrong", "weight": 1, "message": "This version expects two songs."}], "behaviour": "5653d5a9104b59b4"}','5653d5a9104b59b4',0);
INSERT INTO "gradings" VALUES(26,20,1,'done',1,1,'2025-03-16 09:00:28.241563','2025-03-16 09:00:08.241557','2025-03-16 09:00:08.253230','87d87490bfa6b7af11f3fd581fd541475d2efe796cea149d4941cf5094029a36','crashed',0.5,'{"verdict": "crashed", "score": 0.5, "checks": [{"title": "test_minutes", "verdict": "crashed", "weight": 1.0, "message": "Your code raised an exception."}, {"title": "test_seconds", "verdict": "passed", "weight": 1.0}], "behaviour": "e16ba07b1cb0aa37"}','e16ba07b1cb0aa37',0);
INSERT INTO "gradings" VALUES(27,21,1,'done',1,1,'2025-03-16 09:00:28.265260','2025-03-16 09:00:08.265256','2025-03-16 09:00:08.307633','8d3365dd2ca166bcf9e831b20022e1b0fbbca866944dd534972029d813b2cbd8','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "three.txt", "verdict": "wrong", "weight": 1.0, "message": "This test failed.", "details": "Line 2:\n>>> total([1, 2, 4])\nExpected:\n    7\nGot:\n    3"}], "behaviour": "56bb2214c7bc5475", "diagnosis": {"mistake": "counts", "message": "This counts the songs, and does not add them."}}','56bb2214c7bc5475',0);
INSERT INTO "gradings" VALUES(28,22,1,'done',1,1,'2025-03-16 09:00:28.327329','2025-03-16 09:00:08.327324','2025-03-16 09:00:08.332712','d3309a32e371fe5aa4fde5744f6c3a7e7210be3505a924468990de27e64cc451','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "four", "verdict": "wrong", "weight": 1, "message": "The output is wrong."}], "behaviour": "9e308292a9c51c75"}','9e308292a9c51c75',0);
INSERT INTO "gradings" VALUES(29,23,1,'done',1,1,'2025-03-16 09:00:28.386555','2025-03-16 09:00:08.386552','2025-03-16 09:00:08.495814','fcc85df98270b19f9ec74ab48208f560945e4e5ef8963cd925ff7ba397e7f12c','wrong',0.3125,'{"verdict": "wrong", "score": 0.3125, "checks": [{"title": "Question 1: Converts a minute", "verdict": "wrong", "weight": 1.25, "message": "This test failed.", "details": "Line 1:\n>>> minutes(60)\nExpected:\n    1.0\nGot:\n    1", "question": "q1"}, {"title": "Question 1: Converts half a minute", "verdict": "wrong", "weight": 1.5, "message": "Did you round?", "question": "q1"}, {"title": "Question 1: Converts two minutes", "verdict": "passed", "weight": 1.25, "question": "q1"}], "failed_cells": [{"cell": "added:1", "error": {"kind": "NameError", "message": "name ''owls'' is not defined", "line": 2, "frames": [{"file": "code cell 4", "line": 2, "function": "", "code": "owls"}], "explanation": "The name owls is not defined at this point. Check the spelling, and that the line that defines it runs first. If it is meant as text, put it in quotes."}}], "behaviour": "173995e40ea1d45c"}','173995e40ea1d45c',0);
INSERT INTO "gradings" VALUES(30,24,1,'done',1,1,'2025-03-16 09:00:28.510533','2025-03-16 09:00:08.510528','2025-03-16 09:00:08.512102','8d3365dd2ca166bcf9e831b20022e1b0fbbca866944dd534972029d813b2cbd8','invalid',0.0,'{"verdict": "invalid", "message": "Line 2 uses sum, which this exercise does not allow.", "error": {"kind": "Not allowed", "message": "this uses sum, which this exercise does not allow", "line": 2, "frames": [{"file": "count_up.py", "line": 2, "function": "", "code": "return sum(xs)"}], "explanation": ""}, "score": 0.0, "checks": []}',NULL,0);
INSERT INTO "gradings" VALUES(31,25,1,'done',1,1,'2025-03-16 09:00:28.518300','2025-03-16 09:00:08.518296','2025-03-16 09:00:08.700516','b5df3997ffefa7145dad8a62c5df873e8dd3dfff90f6994b21d1a4b0613ea0f3','wrong',0.8,'{"verdict": "wrong", "score": 0.8, "checks": [{"title": "Has limited room", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "perch = Perch(5)\nlen(perch)\nisinstance(perch, Perch)\nperch.land(9)", "expected": ["(5, True, (''Full'', ", "''no room''", "))"], "difference": "The check computed this from your answers. At [2][1]: expected ''no room'', not ''full''.", "output": "", "returned": ["(5, True, (''Full'', ", "''full''", "))"]}}, {"title": "Sorts in place", "verdict": "passed", "weight": 1}, {"title": "Calls", "verdict": "passed", "weight": 1}, {"title": "Uses the function that it is given", "verdict": "passed", "weight": 1}, {"title": "Counts days", "verdict": "passed", "weight": 1}], "behaviour": "6f9c34cbc108ac6c"}','6f9c34cbc108ac6c',0);
INSERT INTO "gradings" VALUES(32,26,1,'done',1,1,'2025-03-16 09:00:29.359391','2025-03-16 09:00:09.359387','2025-03-16 09:00:09.363751','26c32e371fced163175c3a9a2bdfa5320b3983e2adc2ccef18d0b3e7d675033e','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Rounds down", "verdict": "passed", "weight": 1}]}',NULL,0);
INSERT INTO "gradings" VALUES(33,27,1,'done',1,1,'2025-03-16 09:00:29.444355','2025-03-16 09:00:09.444351','2025-03-16 09:00:09.452590','26c32e371fced163175c3a9a2bdfa5320b3983e2adc2ccef18d0b3e7d675033e','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "Rounds down", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "mean([14, 1])", "expected": ["", "7", ""], "difference": "Expected 7, not 7.5.", "output": "", "returned": ["", "7.5", ""]}}], "behaviour": "22b59d02ca4f7931"}','22b59d02ca4f7931',0);
CREATE TABLE hint_requests (
	submission_id INTEGER NOT NULL, 
	level INTEGER NOT NULL, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT pk_hint_requests PRIMARY KEY (submission_id, level), 
	CONSTRAINT fk_hint_requests_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "hint_requests" VALUES(11,1,'2025-03-03 15:00:04.400358');
INSERT INTO "hint_requests" VALUES(11,2,'2025-03-03 15:00:04.413807');
CREATE TABLE "hints" (
	learner_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	opened INTEGER NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_hints PRIMARY KEY (learner_id, course, exercise), 
	CONSTRAINT fk_hints_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "hints" VALUES(2,'mean',1,'');
CREATE TABLE identities (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	issuer TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	email TEXT NOT NULL, 
	email_verified BOOLEAN NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT fk_identities_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT uq_identities_issuer_subject UNIQUE (issuer, subject)
);
INSERT INTO "identities" VALUES(1,10,'https://mock-38755.invalid','gus','gus@example.org',0,'2025-03-03 15:00:02.941237');
INSERT INTO "identities" VALUES(2,12,'https://canvas.test','ines-instructor','ines-instructor@uni.test',1,'2025-03-16 09:00:08.926643');
INSERT INTO "identities" VALUES(3,13,'https://canvas.test','ivy-example','ivy-example@uni.test',1,'2025-03-16 09:00:09.286599');
INSERT INTO "identities" VALUES(4,14,'https://canvas.test','jo-example','jo-example@uni.test',1,'2025-03-16 09:00:09.398818');
CREATE TABLE installation (
	id INTEGER NOT NULL, 
	secret BLOB NOT NULL, sign_up TEXT DEFAULT 'open' NOT NULL, guests BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_installation PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES(1,X'8D881989FE156494973F3B955EDD1C99F2B3651F2C1094719F6B7DA4DB07C440','roster',1);
CREATE TABLE join_requests (
	class_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT pk_join_requests PRIMARY KEY (class_id, learner_id), 
	CONSTRAINT fk_join_requests_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_join_requests_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "join_requests" VALUES(1,4,'2025-03-03 15:00:00.791939');
CREATE TABLE learners (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at DATETIME NOT NULL
);
INSERT INTO "learners" VALUES(1,'2025-03-03 15:00:00.695561');
INSERT INTO "learners" VALUES(2,'2025-03-03 15:00:00.778265');
INSERT INTO "learners" VALUES(3,'2025-03-03 15:00:00.780001');
INSERT INTO "learners" VALUES(4,'2025-03-03 15:00:00.781491');
INSERT INTO "learners" VALUES(5,'2025-03-03 15:00:00.811549');
INSERT INTO "learners" VALUES(6,'2025-03-03 15:00:02.492821');
INSERT INTO "learners" VALUES(7,'2025-03-03 15:00:02.495014');
INSERT INTO "learners" VALUES(8,'2025-03-03 15:00:02.496858');
INSERT INTO "learners" VALUES(10,'2025-03-03 15:00:02.940886');
INSERT INTO "learners" VALUES(11,'2025-03-16 09:00:08.743830');
INSERT INTO "learners" VALUES(12,'2025-03-16 09:00:08.925573');
INSERT INTO "learners" VALUES(13,'2025-03-16 09:00:09.286035');
INSERT INTO "learners" VALUES(14,'2025-03-16 09:00:09.398047');
CREATE TABLE links (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	role TEXT NOT NULL, 
	enrolment_id INTEGER, 
	name TEXT NOT NULL, 
	account_id INTEGER, 
	issuer_id INTEGER, class_id INTEGER, 
	CONSTRAINT fk_links_account_id FOREIGN KEY(account_id) REFERENCES accounts (learner_id) ON DELETE CASCADE, 
	CONSTRAINT fk_links_issuer_id FOREIGN KEY(issuer_id) REFERENCES accounts (learner_id) ON DELETE CASCADE, 
	CONSTRAINT uq_links_digest UNIQUE (digest)
);
INSERT INTO "links" VALUES(1,'89e631867f018313365fc9786942b6593b8495b93b9debfbb7eef954c84308ae','invitation','2025-07-01 15:00:00.790649','learner',3,'',NULL,NULL,NULL);
INSERT INTO "links" VALUES(2,'ea60daa8995ec6cd0ca98968d379a98be5aaa869a29b916e3bb15f3d9563061d','invitation','2025-03-30 09:00:08.711306','instructor',NULL,'Hal Example',NULL,1,2);
CREATE TABLE lti_columns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	context_id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	url TEXT, 
	resource_link_id TEXT NOT NULL, 
	CONSTRAINT fk_lti_columns_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_columns_context_id FOREIGN KEY(context_id) REFERENCES lti_contexts (id) ON DELETE CASCADE, 
	CONSTRAINT uq_lti_columns_context_id_url UNIQUE (context_id, url)
);
INSERT INTO "lti_columns" VALUES(1,1,6,'https://mock-43339.invalid/course-1/columns/7b7f4712','');
CREATE TABLE lti_contexts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	platform_id INTEGER NOT NULL, 
	deployment TEXT NOT NULL, 
	external_id TEXT NOT NULL, 
	class_id INTEGER NOT NULL, 
	title TEXT NOT NULL, 
	members_url TEXT NOT NULL, 
	line_items_url TEXT NOT NULL, 
	scopes JSON NOT NULL, 
	fetch_at DATETIME NOT NULL, 
	roster_at DATETIME, 
	roster_error TEXT DEFAULT '' NOT NULL, 
	columns_error TEXT DEFAULT '' NOT NULL, 
	compare_at DATETIME NOT NULL, 
	last_entry_id INTEGER DEFAULT '0' NOT NULL, 
	last_grading_id INTEGER DEFAULT '0' NOT NULL, 
	resume_at DATETIME NOT NULL, 
	outages INTEGER DEFAULT '0' NOT NULL, 
	lease TEXT, 
	lease_until DATETIME NOT NULL, 
	CONSTRAINT fk_lti_contexts_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_contexts_platform_id FOREIGN KEY(platform_id) REFERENCES lti_platforms (id) ON DELETE CASCADE, 
	CONSTRAINT uq_lti_contexts_class_id UNIQUE (class_id), 
	CONSTRAINT uq_lti_contexts_platform_id_deployment_external_id UNIQUE (platform_id, deployment, external_id)
);
INSERT INTO "lti_contexts" VALUES(1,1,'deployment-1','course-1',3,'Statistics','https://mock-43339.invalid/course-1/members','https://mock-43339.invalid/course-1/columns','["https://purl.imsglobal.org/spec/lti-ags/scope/lineitem", "https://purl.imsglobal.org/spec/lti-ags/scope/score"]','2025-03-16 10:00:09.502547','2025-03-16 09:00:09.488076','','','2025-03-16 09:05:09.518432',57,33,'2025-03-16 09:00:09.538297',0,NULL,'2025-03-16 09:00:09.689313');
CREATE TABLE lti_invitations (
	digest TEXT NOT NULL, 
	issuer_id INTEGER NOT NULL, 
	trusted BOOLEAN NOT NULL, 
	makes_classes BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_lti_invitations PRIMARY KEY (digest), 
	CONSTRAINT fk_lti_invitations_issuer_id FOREIGN KEY(issuer_id) REFERENCES accounts (learner_id) ON DELETE CASCADE
);
INSERT INTO "lti_invitations" VALUES('7b2599c56f3d52fb687cf733f85363fdc0dfa65f1316db4e4e969165469f75f0',11,0,1,'2025-03-23 09:00:09.554783');
CREATE TABLE lti_keys (
	id INTEGER NOT NULL, 
	private_key JSON NOT NULL, 
	CONSTRAINT pk_lti_keys PRIMARY KEY (id)
);
INSERT INTO "lti_keys" VALUES(1,'{"n": "vAl10sTSa19H0eidl9phq736uikvbk2itVwDz3R--eVYPHiB3PcmQ8PyS2b0pxXval_OGe6M5rt-mz3D-KjMWOUzDtU-W_RwAM7hQBCss6XZxOpWEWuy8jED_2ZazbmI4IuR_v1mpDolZLT3l1wyG9pIxhSPcG5cGOcBkE3d5jvEtjQce3e8bDQbMxnBAvNZc2Yb5WqPoQvFqByD7LFr1hZ_sxnVCr2kPEFnTrQX0a-FyniIYYswsHMoC5t12dyN8gkp9aqOduZ8R80FotRwzXYRjnlhD89_gwgyyWYSNwKfCx8120G4HfQCoFEagAjsKs7yo_3ShXWA_VIIxfWdXw", "e": "AQAB", "d": "RGQadxUARW5LxHSbMRqMMLdyBJirOC7DkbwMZL2F22VHsQLRlOlNgRM5QqSJMmZfhGyhHTxvAhLKyzLtXrkiTejbJ7d2rWJcBGc6dR87eUHG0YC72i02UjFyt0dmmnGzb5xD9x76YJwHcrgBX4t4bDn6AxWCUE3LcIFAx9gSb8TIfIrlJX3OB52_0HJa9TptW1-vOiQ7p_Wd-7Si1qwUaOfL-gnLYnxmpdn0KQbrvjWFImPdknavApOaxcnupvTmpUjhWqwehB5VIYUs3HmPApftfEsbe7vbNhN_02AM8apGRZzNtcC0ZnKUZHUxHkCw69CA2O-PW-smKyjDHVS3BQ", "p": "6EmKxGAnVDpOg4Jn9r3kS425ly6xUpxl_QZyn9JxsjzoCSWOo3xyc1-LqO14U5DxqLyEwIlBKPB4ibAvdW2b8yKJD2krrENZQEZ8wkBtLd4WHhohQr1SmPM8EsmXoNIhFGARpc9_ex9swZtpH7dFKdBGOJbHTAKXomqNfFSCNwU", "q": "zzuBrhBspwz1pjrW0RPyYMXxT7LN0WtJBN-EtvGP2_-KZbbxX4ew5qhuxlU29-eb5SR-w-T7HUDuT_Z9-xNbs0H9-nlG6TOBRz2WaWV7LxuR4-7bm82A7xyAxSAhF-AQhhP_FljQBWy63w-NxmP78ViBTGYJqtgirxg1_vHj6BM", "dp": "P0qyjdlpPfD5Laodq8SH7PI77G6jkE_fFjdoihWsNxWTX9Kk7_TbtoYFJs01qQdoYUKkpVWAtKf5IAMqm0N3Z6M0V0efx7s-GV5bZg5p8UJ_IkqaX3X4iIZWCwR01TQMIWIfzN8h7Cle184BscudA8ylJYwn15UpPe7siED6jgU", "dq": "rgIzk-tqsKKrKlfBxXHQVf4f8GIdfLlvaM4e7FbOC1b56QrChwqzOhs4WQV40JUETFZmsyr0yM2azj4V7tuEZnMFRmrLZkm_Rgiq4fk6hIXL7O7GLH9UwnLWla-y2g9lEJB940_T7JouF9tBmtKd3TwJ5hLQD0rJZOkZfeezDU0", "qi": "WYXmLEhdS1Z90OSbm8KM8wq-AooOtISr45wMFPyT6j2CIMpGIH5yebkk3Kv7Pfhi_gR2e5bdt5Sjinp_kw9U0a_UXO1V7hMhAVkJaCuNd0dFLg2F6KEm4R66f8nXVpCzq4poesaDUdYKQq3S0HT2ZE3qtOl2MYgW85h1i7VvPKc", "alg": "RS256", "use": "sig", "kty": "RSA", "kid": "p_WsWRXN7RP-vpZauNzIg-eNczWkhgnk1A7j17Jfb7I"}');
CREATE TABLE lti_launches (
	state TEXT NOT NULL, 
	platform_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	nonce TEXT, 
	message JSON, 
	framed BOOLEAN NOT NULL, 
	signed_in BOOLEAN NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_lti_launches PRIMARY KEY (state), 
	CONSTRAINT fk_lti_launches_platform_id FOREIGN KEY(platform_id) REFERENCES lti_platforms (id) ON DELETE CASCADE
);
INSERT INTO "lti_launches" VALUES('e2b5f80fb3aefd20fec3c3682bf3d2dd',1,'602989220ff88d7d8c0fac3a7d0b782ae630a7e7c0fc7301ed1decbe6d3a507a',NULL,'{"name": "Ines Instructor", "given_name": "", "family_name": "", "email": "ines-instructor@uni.test", "sub": "ines-instructor", "type": "LtiResourceLinkRequest", "version": "1.3.0", "deployment": "deployment-1", "context": {"id": "course-1", "title": "Statistics"}, "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"], "resource_link": {"id": "bf4ac550", "title": ""}, "custom": {}, "record": {"person_sourcedid": ""}, "grades": {"scope": ["https://purl.imsglobal.org/spec/lti-ags/scope/score", "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"], "lineitems": "https://mock-43339.invalid/course-1/columns", "lineitem": ""}, "roster": {"context_memberships_url": "https://mock-43339.invalid/course-1/members"}, "deep_linking": null}',0,1,'2025-03-16 10:00:08.889065');
INSERT INTO "lti_launches" VALUES('16ccb434950c9968e543f2ee7913f81f',1,'9aa9dd111aa5df4d5edabf4dad8bf1f6405594359c618139c36ca40dd493b4c0',NULL,'{"name": "Ines Instructor", "given_name": "", "family_name": "", "email": "ines-instructor@uni.test", "sub": "ines-instructor", "type": "LtiDeepLinkingRequest", "version": "1.3.0", "deployment": "deployment-1", "context": {"id": "course-1", "title": "Statistics"}, "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"], "resource_link": null, "custom": {}, "record": {"person_sourcedid": ""}, "grades": {"scope": ["https://purl.imsglobal.org/spec/lti-ags/scope/score", "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"], "lineitems": "https://mock-43339.invalid/course-1/columns", "lineitem": ""}, "roster": {"context_memberships_url": "https://mock-43339.invalid/course-1/members"}, "deep_linking": {"deep_link_return_url": "https://mock-45445.invalid/course-1/picked", "accept_types": ["ltiResourceLink"], "accept_multiple": false, "accept_lineitem": true, "data": "data of course-1"}}',1,0,'2025-03-16 10:00:09.004495');
INSERT INTO "lti_launches" VALUES('7874819727e3d32f3394fd57f090cddf',1,'111c3c1f5455417d8bb4055c8107ba4e0b72dd76522fce8260df207c282d0a5d',NULL,'{"name": "Ines Instructor", "given_name": "", "family_name": "", "email": "ines-instructor@uni.test", "sub": "ines-instructor", "type": "LtiDeepLinkingRequest", "version": "1.3.0", "deployment": "deployment-1", "context": {"id": "course-1", "title": "Statistics"}, "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Instructor"], "resource_link": null, "custom": {}, "record": {"person_sourcedid": ""}, "grades": {"scope": ["https://purl.imsglobal.org/spec/lti-ags/scope/score", "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"], "lineitems": "https://mock-43339.invalid/course-1/columns", "lineitem": ""}, "roster": {"context_memberships_url": "https://mock-43339.invalid/course-1/members"}, "deep_linking": {"deep_link_return_url": "https://mock-45445.invalid/course-1/picked", "accept_types": ["ltiResourceLink"], "accept_multiple": false, "accept_lineitem": true, "data": "data of course-1"}}',1,0,'2025-03-16 10:00:09.194786');
INSERT INTO "lti_launches" VALUES('a7270c129842e7b5096ea316357d799b',1,'7ae847a3a535ea740251d8605b025390ca16a7bd4ad8ed3e281d8fc7435cd8ef',NULL,'{"name": "Ivy Example", "given_name": "", "family_name": "", "email": "ivy-example@uni.test", "sub": "ivy-example", "type": "LtiResourceLinkRequest", "version": "1.3.0", "deployment": "deployment-1", "context": {"id": "course-1", "title": "Statistics"}, "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"], "resource_link": {"id": "dc243b9e", "title": "Rings"}, "custom": {"etude_course": "trees", "etude_link": "b9d81b840edc49302ab717ea53176148", "etude_assignment": "Rings"}, "record": {"person_sourcedid": "0042"}, "grades": {"scope": ["https://purl.imsglobal.org/spec/lti-ags/scope/score", "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"], "lineitems": "https://mock-43339.invalid/course-1/columns", "lineitem": "https://mock-43339.invalid/course-1/columns/7b7f4712"}, "roster": {"context_memberships_url": "https://mock-43339.invalid/course-1/members"}, "deep_linking": null}',0,1,'2025-03-16 10:00:09.256558');
INSERT INTO "lti_launches" VALUES('34dbc2f335f6efc1bf57d9cf7bfa4f1a',1,'a62261689588f05a35cb80a96655eff50cbce4216114cc44856f46a84b1797a4',NULL,'{"name": "Jo Example", "given_name": "", "family_name": "", "email": "jo-example@uni.test", "sub": "jo-example", "type": "LtiResourceLinkRequest", "version": "1.3.0", "deployment": "deployment-1", "context": {"id": "course-1", "title": "Statistics"}, "roles": ["http://purl.imsglobal.org/vocab/lis/v2/membership#Learner"], "resource_link": {"id": "dc243b9e", "title": "Rings"}, "custom": {"etude_course": "trees", "etude_link": "b9d81b840edc49302ab717ea53176148", "etude_assignment": "Rings"}, "record": {"person_sourcedid": ""}, "grades": {"scope": ["https://purl.imsglobal.org/spec/lti-ags/scope/score", "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"], "lineitems": "https://mock-43339.invalid/course-1/columns", "lineitem": "https://mock-43339.invalid/course-1/columns/7b7f4712"}, "roster": {"context_memberships_url": "https://mock-43339.invalid/course-1/members"}, "deep_linking": null}',0,1,'2025-03-16 10:00:09.373395');
INSERT INTO "lti_launches" VALUES('539d4557d2fa7c76330a4fcd22b16d9d',1,'51a5b7785863fd11768794064ff751cf7fd872e5011d789368cd2ccdc530aaca','ec190e61065b42c00cf7fac6a4ddd122',NULL,0,0,'2025-03-16 10:00:09.547034');
CREATE TABLE lti_links (
	"key" TEXT NOT NULL, 
	context_id INTEGER NOT NULL, 
	assignment_id INTEGER, 
	CONSTRAINT pk_lti_links PRIMARY KEY ("key", context_id), 
	CONSTRAINT fk_lti_links_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_links_context_id FOREIGN KEY(context_id) REFERENCES lti_contexts (id) ON DELETE CASCADE
);
INSERT INTO "lti_links" VALUES('78a3eab24ca9928fa37c5ac6a8188da9',1,NULL);
INSERT INTO "lti_links" VALUES('b9d81b840edc49302ab717ea53176148',1,6);
CREATE TABLE lti_members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	context_id INTEGER NOT NULL, 
	subject TEXT NOT NULL, 
	role TEXT NOT NULL, 
	name TEXT NOT NULL, 
	email TEXT NOT NULL, 
	student_id TEXT NOT NULL, 
	enrolment_id INTEGER, 
	made_staff BOOLEAN NOT NULL, 
	launched_at DATETIME, 
	CONSTRAINT fk_lti_members_context_id FOREIGN KEY(context_id) REFERENCES lti_contexts (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_members_enrolment_id FOREIGN KEY(enrolment_id) REFERENCES enrolments (id) ON DELETE SET NULL, 
	CONSTRAINT uq_lti_members_context_id_subject UNIQUE (context_id, subject)
);
INSERT INTO "lti_members" VALUES(1,1,'ines-instructor','instructor','Ines Instructor','ines-instructor@uni.test','',NULL,0,'2025-03-16 09:00:09.194786');
INSERT INTO "lti_members" VALUES(2,1,'ivy-example','learner','Ivy Example','ivy-example@uni.test','0042',6,0,'2025-03-16 09:00:09.256558');
INSERT INTO "lti_members" VALUES(3,1,'jo-example','learner','Jo Example','jo-example@uni.test','',7,0,'2025-03-16 09:00:09.373395');
INSERT INTO "lti_members" VALUES(4,1,'kim-example','assistant','Kim Example','kim-example@uni.test','',NULL,0,NULL);
CREATE TABLE lti_platforms (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	issuer TEXT NOT NULL, 
	client_id TEXT NOT NULL, 
	auth_url TEXT NOT NULL, 
	jwks_url TEXT NOT NULL, 
	token_url TEXT NOT NULL, 
	token_audience TEXT NOT NULL, 
	other_origins JSON NOT NULL, 
	deployments JSON NOT NULL, 
	trusted BOOLEAN NOT NULL, 
	makes_classes BOOLEAN NOT NULL, 
	unknown_deployment TEXT NOT NULL, 
	CONSTRAINT uq_lti_platforms_issuer_client_id UNIQUE (issuer, client_id)
);
INSERT INTO "lti_platforms" VALUES(1,'127.0.0.1','https://canvas.test','client-1','https://mock-45445.invalid/auth','https://mock-45445.invalid/jwks','https://mock-45445.invalid/token','','["https://mock-45445.invalid", "https://mock-43339.invalid"]','["deployment-1"]',1,1,'');
CREATE TABLE lti_scores (
	column_id INTEGER NOT NULL, 
	member_id INTEGER NOT NULL, 
	points INTEGER, 
	out_of INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	tries INTEGER NOT NULL, 
	tried_at DATETIME, 
	send_at DATETIME, 
	error TEXT NOT NULL, 
	CONSTRAINT pk_lti_scores PRIMARY KEY (column_id, member_id), 
	CONSTRAINT fk_lti_scores_column_id FOREIGN KEY(column_id) REFERENCES lti_columns (id) ON DELETE CASCADE, 
	CONSTRAINT fk_lti_scores_member_id FOREIGN KEY(member_id) REFERENCES lti_members (id) ON DELETE CASCADE
);
INSERT INTO "lti_scores" VALUES(1,2,1000,1000,'sent',1,'2025-03-16 09:00:09.536810',NULL,'');
INSERT INTO "lti_scores" VALUES(1,3,0,1000,'refused',1,'2025-03-16 09:00:09.538040','2025-03-16 10:00:09.536336','The LMS answered 422 Unprocessable Entity: The gradebook is locked.');
CREATE TABLE marking_claims (
	submission_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	marker_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_marking_claims PRIMARY KEY (submission_id, class_id, question), 
	CONSTRAINT fk_marking_claims_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE, 
	CONSTRAINT fk_marking_claims_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_marking_claims_marker_id FOREIGN KEY(marker_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "marking_claims" VALUES(9,2,'q2',8,'2025-03-11 03:01:36.202844');
CREATE TABLE merged_guests (
	guest_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	CONSTRAINT pk_merged_guests PRIMARY KEY (learner_id, guest_id), 
	CONSTRAINT fk_merged_guests_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "merged_guests" VALUES(9,6);
CREATE TABLE mistake_notes (
	class_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	behaviour TEXT NOT NULL, 
	text TEXT NOT NULL, 
	author TEXT NOT NULL, 
	CONSTRAINT pk_mistake_notes PRIMARY KEY (class_id, exercise, behaviour), 
	CONSTRAINT fk_mistake_notes_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "mistake_notes" VALUES(2,'tally','43a8b2fd84d240d7','Which way should the total go?','Teacher Example');
CREATE TABLE overrides (
	enrolment_id INTEGER NOT NULL, 
	slot_id INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	reason TEXT NOT NULL, 
	author TEXT NOT NULL, 
	made_at DATETIME NOT NULL, 
	CONSTRAINT pk_overrides PRIMARY KEY (enrolment_id, slot_id), 
	CONSTRAINT fk_overrides_enrolment_id FOREIGN KEY(enrolment_id) REFERENCES enrolments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_overrides_slot_id FOREIGN KEY(slot_id) REFERENCES slots (id) ON DELETE CASCADE
);
INSERT INTO "overrides" VALUES(1,2,325,'On paper','Teacher Example','2025-03-03 15:00:02.398775');
CREATE TABLE "picks" (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	exercise TEXT NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, drawn_at DATETIME, 
	CONSTRAINT pk_picks PRIMARY KEY (learner_id, course, lesson, topic), 
	CONSTRAINT fk_picks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "picks" VALUES(2,'sums/1','sharing-it-out','tally','','2025-03-03 15:00:00.828841');
INSERT INTO "picks" VALUES(2,'sums/1','the-ends','longest','','2025-03-16 09:00:09.610598');
INSERT INTO "picks" VALUES(2,'birds/2','','','','2025-03-03 15:00:00.828862');
INSERT INTO "picks" VALUES(2,'birds/3','notes','greet','','2025-03-03 15:00:00.828884');
INSERT INTO "picks" VALUES(2,'birds/3','cells','average','','2025-03-03 15:00:00.828887');
INSERT INTO "picks" VALUES(3,'sums/1','sharing-it-out','tally','','2025-03-03 15:00:00.837260');
INSERT INTO "picks" VALUES(3,'sums/1','the-ends','longest','','2025-03-16 09:00:09.622270');
INSERT INTO "picks" VALUES(3,'birds/2','','','','2025-03-03 15:00:00.837270');
INSERT INTO "picks" VALUES(3,'birds/3','notes','greet','','2025-03-03 15:00:00.837281');
INSERT INTO "picks" VALUES(3,'birds/3','cells','average','','2025-03-03 15:00:00.837282');
INSERT INTO "picks" VALUES(5,'sums/1','sharing-it-out','tally','','2025-03-03 15:00:00.842825');
INSERT INTO "picks" VALUES(5,'sums/1','the-ends','longest','','2025-03-16 09:00:09.631912');
INSERT INTO "picks" VALUES(5,'birds/2','','','','2025-03-03 15:00:00.842835');
INSERT INTO "picks" VALUES(5,'birds/3','notes','perch','','2025-03-03 15:00:00.842846');
INSERT INTO "picks" VALUES(5,'birds/3','cells','average','','2025-03-03 15:00:00.842847');
INSERT INTO "picks" VALUES(6,'sums/1','sharing-it-out','tally','','2025-03-03 15:00:02.549657');
INSERT INTO "picks" VALUES(6,'sums/1','the-ends','longest','','2025-03-16 09:00:09.642694');
INSERT INTO "picks" VALUES(6,'birds/2','','','','2025-03-03 15:00:02.549672');
INSERT INTO "picks" VALUES(6,'birds/3','notes','perch','','2025-03-03 15:00:02.549689');
INSERT INTO "picks" VALUES(6,'birds/3','cells','average','','2025-03-03 15:00:02.549691');
INSERT INTO "picks" VALUES(7,'sums/1','sharing-it-out','tally','','2025-03-11 03:00:06.434713');
INSERT INTO "picks" VALUES(7,'sums/1','the-ends','longest','','2025-03-16 09:00:09.941417');
INSERT INTO "picks" VALUES(7,'birds/2','','','','2025-03-11 03:00:06.434726');
INSERT INTO "picks" VALUES(7,'birds/3','notes','perch','','2025-03-11 03:00:06.434740');
INSERT INTO "picks" VALUES(7,'birds/3','cells','average','','2025-03-11 03:00:06.434741');
INSERT INTO "picks" VALUES(13,'sums/1','','','trees','2025-03-16 09:00:09.328966');
INSERT INTO "picks" VALUES(14,'sums/1','','','trees','2025-03-16 09:00:09.426714');
INSERT INTO "picks" VALUES(1,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:09.652760');
INSERT INTO "picks" VALUES(1,'sums/1','the-ends','longest','','2025-03-16 09:00:09.652767');
INSERT INTO "picks" VALUES(1,'birds/2','','','','2025-03-16 09:00:09.652777');
INSERT INTO "picks" VALUES(1,'birds/3','notes','perch','','2025-03-16 09:00:09.652796');
INSERT INTO "picks" VALUES(1,'birds/3','cells','average','','2025-03-16 09:00:09.652798');
INSERT INTO "picks" VALUES(1,'sums/1','','','trees','2025-03-16 09:00:09.715253');
INSERT INTO "picks" VALUES(4,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:09.805481');
INSERT INTO "picks" VALUES(4,'sums/1','the-ends','longest','','2025-03-16 09:00:09.805486');
INSERT INTO "picks" VALUES(4,'birds/2','','','','2025-03-16 09:00:09.805561');
INSERT INTO "picks" VALUES(4,'birds/3','notes','perch','','2025-03-16 09:00:09.805582');
INSERT INTO "picks" VALUES(4,'birds/3','cells','average','','2025-03-16 09:00:09.805584');
INSERT INTO "picks" VALUES(8,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:09.975960');
INSERT INTO "picks" VALUES(8,'sums/1','the-ends','longest','','2025-03-16 09:00:09.975967');
INSERT INTO "picks" VALUES(8,'birds/2','','','','2025-03-16 09:00:09.975978');
INSERT INTO "picks" VALUES(8,'birds/3','notes','greet','','2025-03-16 09:00:09.975998');
INSERT INTO "picks" VALUES(8,'birds/3','cells','average','','2025-03-16 09:00:09.975999');
INSERT INTO "picks" VALUES(10,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:09.998319');
INSERT INTO "picks" VALUES(10,'sums/1','the-ends','longest','','2025-03-16 09:00:09.998323');
INSERT INTO "picks" VALUES(10,'birds/2','','','','2025-03-16 09:00:09.998332');
INSERT INTO "picks" VALUES(10,'birds/3','notes','greet','','2025-03-16 09:00:09.998351');
INSERT INTO "picks" VALUES(10,'birds/3','cells','average','','2025-03-16 09:00:09.998354');
INSERT INTO "picks" VALUES(11,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:10.017267');
INSERT INTO "picks" VALUES(11,'sums/1','the-ends','longest','','2025-03-16 09:00:10.017273');
INSERT INTO "picks" VALUES(11,'birds/2','','','','2025-03-16 09:00:10.017284');
INSERT INTO "picks" VALUES(11,'birds/3','notes','greet','','2025-03-16 09:00:10.017303');
INSERT INTO "picks" VALUES(11,'birds/3','cells','average','','2025-03-16 09:00:10.017305');
INSERT INTO "picks" VALUES(11,'sums/1','','','trees','2025-03-16 09:00:10.021876');
INSERT INTO "picks" VALUES(12,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:10.037718');
INSERT INTO "picks" VALUES(12,'sums/1','the-ends','longest','','2025-03-16 09:00:10.037725');
INSERT INTO "picks" VALUES(12,'birds/2','','','','2025-03-16 09:00:10.037736');
INSERT INTO "picks" VALUES(12,'birds/3','notes','greet','','2025-03-16 09:00:10.037756');
INSERT INTO "picks" VALUES(12,'birds/3','cells','average','','2025-03-16 09:00:10.037758');
INSERT INTO "picks" VALUES(12,'sums/1','','','trees','2025-03-16 09:00:10.043099');
INSERT INTO "picks" VALUES(13,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:10.061725');
INSERT INTO "picks" VALUES(13,'sums/1','the-ends','longest','','2025-03-16 09:00:10.061731');
INSERT INTO "picks" VALUES(13,'birds/2','','','','2025-03-16 09:00:10.061741');
INSERT INTO "picks" VALUES(13,'birds/3','notes','greet','','2025-03-16 09:00:10.061762');
INSERT INTO "picks" VALUES(13,'birds/3','cells','average','','2025-03-16 09:00:10.061764');
INSERT INTO "picks" VALUES(14,'sums/1','sharing-it-out','tally','','2025-03-16 09:00:10.087935');
INSERT INTO "picks" VALUES(14,'sums/1','the-ends','longest','','2025-03-16 09:00:10.087940');
INSERT INTO "picks" VALUES(14,'birds/2','','','','2025-03-16 09:00:10.087950');
INSERT INTO "picks" VALUES(14,'birds/3','notes','greet','','2025-03-16 09:00:10.087969');
INSERT INTO "picks" VALUES(14,'birds/3','cells','average','','2025-03-16 09:00:10.087971');
CREATE TABLE "places" (
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	topic TEXT, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_places PRIMARY KEY (learner_id, course), 
	CONSTRAINT fk_places_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "places" VALUES(2,'sums/1','the-ends','');
CREATE TABLE pool_exercises (
	assignment_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	pool TEXT NOT NULL, 
	CONSTRAINT pk_pool_exercises PRIMARY KEY (assignment_id, exercise), 
	CONSTRAINT fk_pool_exercises_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "pool_exercises" VALUES(4,'count-up','A');
INSERT INTO "pool_exercises" VALUES(4,'survey','A');
CREATE TABLE "quiz_answers" (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	quiz TEXT NOT NULL, 
	answer JSON NOT NULL, 
	correct BOOLEAN NOT NULL, 
	answered_at DATETIME NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_quiz_answers PRIMARY KEY (learner_id, course, lesson, quiz), 
	CONSTRAINT fk_quiz_answers_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "quiz_answers" VALUES(2,'sums/1','665929db99','["d4735e3a26"]',1,'2025-03-03 15:00:01.388540','');
INSERT INTO "quiz_answers" VALUES(2,'sums/1','5cc426bc4e','["959ae3bf14", "cb74ba403e"]',1,'2025-03-03 15:00:01.406749','');
INSERT INTO "quiz_answers" VALUES(2,'sums/1','b563ef50b7','["3/4"]',1,'2025-03-03 15:00:01.415796','');
CREATE TABLE regrade_notices (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	slot_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	points_before INTEGER, 
	points_after INTEGER, 
	regraded_at DATETIME NOT NULL, 
	dismissed BOOLEAN NOT NULL, 
	CONSTRAINT fk_regrade_notices_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT fk_regrade_notices_slot_id FOREIGN KEY(slot_id) REFERENCES slots (id) ON DELETE CASCADE
);
INSERT INTO "regrade_notices" VALUES(1,3,1,'mean',438,656,'2025-03-16 09:00:07.323925',0);
INSERT INTO "regrade_notices" VALUES(2,3,4,'mean',500,750,'2025-03-16 09:00:07.323925',0);
CREATE TABLE regrades (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	exercise TEXT NOT NULL, 
	class_name TEXT, 
	class_id INTEGER, 
	author TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	applied_at DATETIME, 
	never_lower BOOLEAN NOT NULL, course TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_regrades_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE SET NULL
);
INSERT INTO "regrades" VALUES(1,'mean',NULL,NULL,'The command line','2025-03-16 09:00:07.197728','2025-03-16 09:00:07.323658',0,'');
INSERT INTO "regrades" VALUES(2,'mean','Autumn',1,'The command line','2025-03-16 09:00:07.674217',NULL,0,'');
CREATE TABLE "renames" (
	old TEXT NOT NULL, 
	new TEXT NOT NULL, 
	repeat INTEGER NOT NULL, 
	applied_at DATETIME NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_renames PRIMARY KEY (course, old, new, repeat)
);
INSERT INTO "renames" VALUES('average','mean',0,'2025-03-03 15:00:00.551216','');
INSERT INTO "renames" VALUES('birds/4','birds/3',0,'2025-03-03 15:00:00.567458','');
INSERT INTO "renames" VALUES('birds/4#drawing','birds/3#charts',0,'2025-03-03 15:00:00.567585','');
CREATE TABLE repairs (
	submission_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	searched_at DATETIME NOT NULL, 
	repair JSON NOT NULL, 
	CONSTRAINT pk_repairs PRIMARY KEY (submission_id), 
	CONSTRAINT fk_repairs_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "repairs" VALUES(11,'0c8774791e2b690a0907a185e0b40f7d9645fbb47a0444607a5d57aa9dc19f65','2025-03-03 15:00:04.397171','{"outcome": "found", "lines": {"submission.py": [5]}, "message": "Look again at the operator on line 5.", "fixed": {"submission.py": "class Tally:\n    total = 0\n\n    def add(self, x):\n        self.total += x\n"}}');
CREATE TABLE replaced_picks (
	id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	exercise TEXT NOT NULL, course TEXT DEFAULT '' NOT NULL, drawn_at DATETIME, 
	CONSTRAINT pk_replaced_picks PRIMARY KEY (id), 
	CONSTRAINT fk_replaced_picks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "replaced_picks" VALUES(1,2,'sums/1','the-ends','retired','','2025-03-03 15:00:00.828849');
INSERT INTO "replaced_picks" VALUES(2,3,'sums/1','the-ends','retired','','2025-03-03 15:00:00.837264');
INSERT INTO "replaced_picks" VALUES(3,5,'sums/1','the-ends','retired','','2025-03-03 15:00:00.842829');
INSERT INTO "replaced_picks" VALUES(4,6,'sums/1','the-ends','retired','','2025-03-03 15:00:02.549662');
INSERT INTO "replaced_picks" VALUES(5,7,'sums/1','the-ends','retired','','2025-03-11 03:00:06.434717');
CREATE TABLE reruns (
	grading_id INTEGER NOT NULL, 
	regrade_id INTEGER NOT NULL, 
	before_id INTEGER, 
	adopted BOOLEAN NOT NULL, 
	CONSTRAINT pk_reruns PRIMARY KEY (grading_id), 
	CONSTRAINT fk_reruns_grading_id FOREIGN KEY(grading_id) REFERENCES gradings (id) ON DELETE CASCADE, 
	CONSTRAINT fk_reruns_regrade_id FOREIGN KEY(regrade_id) REFERENCES regrades (id) ON DELETE CASCADE, 
	CONSTRAINT fk_reruns_before_id FOREIGN KEY(before_id) REFERENCES gradings (id) ON DELETE CASCADE
);
INSERT INTO "reruns" VALUES(17,1,1,1);
INSERT INTO "reruns" VALUES(18,1,4,1);
INSERT INTO "reruns" VALUES(19,1,5,1);
INSERT INTO "reruns" VALUES(20,2,NULL,0);
INSERT INTO "reruns" VALUES(21,2,NULL,0);
INSERT INTO "reruns" VALUES(22,2,NULL,0);
CREATE TABLE review_items (
	review_id INTEGER NOT NULL, 
	item_id INTEGER NOT NULL, 
	CONSTRAINT pk_review_items PRIMARY KEY (review_id, item_id), 
	CONSTRAINT fk_review_items_review_id FOREIGN KEY(review_id) REFERENCES reviews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_review_items_item_id FOREIGN KEY(item_id) REFERENCES rubric_items (id) ON DELETE CASCADE
);
INSERT INTO "review_items" VALUES(1,1);
INSERT INTO "review_items" VALUES(6,2);
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	submission_id INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	base_points INTEGER NOT NULL, 
	comment TEXT NOT NULL, 
	line_comments JSON NOT NULL, 
	answered_at DATETIME NOT NULL, 
	version INTEGER NOT NULL, 
	author TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	CONSTRAINT fk_reviews_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_reviews_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE, 
	CONSTRAINT uq_reviews_submission_id_class_id_question UNIQUE (submission_id, class_id, question)
);
INSERT INTO "reviews" VALUES(1,2,9,'q2',200,'','[]','2025-03-03 15:00:03.078958',1,'Flo Example','2025-03-11 03:00:05.967383');
INSERT INTO "reviews" VALUES(2,2,12,'q2',100,'','[]','2025-03-06 03:00:04.634675',1,'Flo Example','2025-03-11 03:00:05.998644');
INSERT INTO "reviews" VALUES(3,2,12,'q3',300,'','[]','2025-03-06 03:00:04.634675',1,'Flo Example','2025-03-11 03:00:06.025248');
INSERT INTO "reviews" VALUES(4,2,9,'q3',200,'Say <b>more</b>.','[["reading", 2, "By how much?"]]','2025-03-03 15:00:03.078958',2,'Flo Example','2025-03-11 03:00:06.183020');
INSERT INTO "reviews" VALUES(5,2,10,'Clarity',125,'','[]','2025-03-03 15:00:03.387504',1,'Teacher Example','2025-03-11 03:00:06.076200');
INSERT INTO "reviews" VALUES(6,2,11,'Code style',0,'','[]','2025-03-03 15:00:04.130984',1,'Teacher Example','2025-03-11 03:00:06.106543');
INSERT INTO "reviews" VALUES(7,2,15,'Why',200,'','[]','2025-03-11 04:20:06.258154',1,'Teacher Example','2025-03-11 07:00:06.614291');
INSERT INTO "reviews" VALUES(8,2,15,'Where',100,'','[]','2025-03-11 04:20:06.258154',1,'Teacher Example','2025-03-11 07:00:06.661703');
CREATE TABLE rubric_items (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	question TEXT NOT NULL, 
	text TEXT NOT NULL, 
	points INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	CONSTRAINT fk_rubric_items_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "rubric_items" VALUES(1,2,'dawn','q2','The axes have no labels',-50,1);
INSERT INTO "rubric_items" VALUES(2,2,'','Code style','Clear names',150,1);
CREATE TABLE second_looks (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	question TEXT NOT NULL, 
	text TEXT NOT NULL, 
	asked_at DATETIME NOT NULL, 
	reply TEXT, 
	replied_by TEXT, 
	replied_at DATETIME, 
	CONSTRAINT fk_second_looks_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_second_looks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "second_looks" VALUES(1,2,6,'dawn','q2','Please look again.','2025-03-11 03:00:06.138234',NULL,NULL,NULL);
INSERT INTO "second_looks" VALUES(2,2,6,'dawn','q3','Please look again.','2025-03-11 03:00:06.150846','One more.','Flo Example','2025-03-11 03:00:06.184778');
CREATE TABLE "served_course" (
	digest TEXT NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_served_course PRIMARY KEY (course)
);
INSERT INTO "served_course" VALUES('64c45bd416682362ba642a28eee43e9e1d17f680b3c2cd900498d9af82687e01','');
INSERT INTO "served_course" VALUES('5937b899c23504a53b6bceca70eaea3d5540d0abf0a50a6e4f3706c6187418f0','trees');
CREATE TABLE sitting_exercises (
	id INTEGER NOT NULL, 
	assignment_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	course TEXT DEFAULT '' NOT NULL, 
	exercise TEXT NOT NULL, 
	slot_id INTEGER, 
	collected_id INTEGER, 
	CONSTRAINT pk_sitting_exercises PRIMARY KEY (id), 
	CONSTRAINT fk_sitting_exercises_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sitting_exercises_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sitting_exercises_slot_id FOREIGN KEY(slot_id) REFERENCES slots (id) ON DELETE SET NULL
);
INSERT INTO "sitting_exercises" VALUES(1,4,6,'','count-up',9,NULL);
INSERT INTO "sitting_exercises" VALUES(2,4,6,'','essay',10,NULL);
INSERT INTO "sitting_exercises" VALUES(3,4,7,'','survey',9,NULL);
INSERT INTO "sitting_exercises" VALUES(4,4,7,'','essay',10,15);
INSERT INTO "sitting_exercises" VALUES(5,5,6,'','double',11,NULL);
INSERT INTO "sitting_exercises" VALUES(6,5,7,'','double',11,NULL);
CREATE TABLE sittings (
	assignment_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	started_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	finished_early BOOLEAN NOT NULL, 
	collected BOOLEAN NOT NULL, gaps JSON DEFAULT '[]' NOT NULL, 
	CONSTRAINT pk_sittings PRIMARY KEY (assignment_id, learner_id), 
	CONSTRAINT fk_sittings_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sittings_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "sittings" VALUES(4,6,'2025-03-11 03:00:06.244268','2025-03-11 03:00:06.393930',1,1,'[]');
INSERT INTO "sittings" VALUES(4,7,'2025-03-11 03:00:06.258154','2025-03-11 05:10:06.553860',0,1,'[["2025-03-11T04:20:06.258154+00:00", "2025-03-11T05:00:06.553860+00:00"]]');
INSERT INTO "sittings" VALUES(5,6,'2025-03-13 07:00:06.709911','2025-03-13 08:00:06.709911',0,1,'[]');
INSERT INTO "sittings" VALUES(5,7,'2025-03-13 07:00:06.721608','2025-03-13 08:15:06.721608',0,1,'[]');
CREATE TABLE slots (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assignment_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	exercise TEXT, 
	lesson TEXT, 
	topic TEXT, pool TEXT, draw INTEGER, 
	CONSTRAINT fk_slots_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "slots" VALUES(1,1,0,1000,'mean',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(2,1,1,1000,NULL,'sums/1','sharing-it-out',NULL,NULL);
INSERT INTO "slots" VALUES(3,1,2,1000,NULL,'sums/1','the-ends',NULL,NULL);
INSERT INTO "slots" VALUES(4,2,0,1000,'mean',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(5,2,1,1000,'guess',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(6,3,0,1000,'dawn',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(7,3,1,1000,'average',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(8,3,2,1000,'tally',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(9,4,0,1000,NULL,NULL,NULL,'A',NULL);
INSERT INTO "slots" VALUES(10,4,1,1000,'essay',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(11,5,0,1000,'double',NULL,NULL,NULL,NULL);
INSERT INTO "slots" VALUES(12,6,0,1000,'mean',NULL,NULL,NULL,NULL);
CREATE TABLE submissions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	seed BIGINT NOT NULL, 
	received_at DATETIME NOT NULL, 
	idempotency_key TEXT, 
	code BLOB NOT NULL, as_guest BOOLEAN DEFAULT 0 NOT NULL, files JSON, course TEXT DEFAULT '' NOT NULL, 
	CONSTRAINT fk_submissions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT uq_submissions_learner_id_idempotency_key UNIQUE (learner_id, idempotency_key)
);
INSERT INTO "submissions" VALUES(1,2,'mean',2129067541599475386,'2025-03-03 15:00:01.493737',NULL,X'646566206D65616E287873293A0A202020206966206E6F742078733A0A202020202020202072616973652056616C75654572726F7228226E6F20736F6E677322290A2020202072657475726E2073756D28787329202F206C656E287873290A',0,NULL,'');
INSERT INTO "submissions" VALUES(2,3,'tally',2635421472930152036,'2025-03-03 15:00:01.909751',NULL,X'636C6173732054616C6C793A0A20202020746F74616C203D20300A0A20202020646566206164642873656C662C2078293A0A202020202020202073656C662E746F74616C202B3D20780A',0,NULL,'');
INSERT INTO "submissions" VALUES(3,5,'lookup',2834664525170713623,'2025-03-03 15:00:01.929964',NULL,X'66726F6D20706174686C696220696D706F727420506174680A0A0A646566206E616D655F6F66286C696E65293A0A2020202072657475726E205061746828226E616D65732E74787422292E726561645F7465787428292E73706C697428295B6C696E655D0A',1,NULL,'');
INSERT INTO "submissions" VALUES(4,3,'mean',8879115547470542035,'2025-03-03 15:00:01.946774',NULL,X'646566206D65616E287873293A0A2020202072657475726E2073756D28787329202F206C656E287873292020232044C3A96AC3A02076750A',0,NULL,'');
INSERT INTO "submissions" VALUES(5,3,'mean',8879115547470542035,'2025-03-03 15:00:01.968991',NULL,X'646566206D65616E283A',0,NULL,'');
INSERT INTO "submissions" VALUES(6,2,'retired',1776369487148058518,'2025-03-03 15:00:01.981973',NULL,X'646566206C6F6E67657374287873293A0A2020202072657475726E206D6178287873290A',0,NULL,'');
INSERT INTO "submissions" VALUES(7,2,'tally',6127108152765309592,'2025-03-03 15:00:02.016080',NULL,X'2222224561636820736F6E67207265706C616365732074686520746F74616C2E2222220A0A0A636C6173732054616C6C793A0A20202020646566206164642873656C662C2078293A0A202020202020202073656C662E746F74616C203D20780A',0,NULL,'');
INSERT INTO "submissions" VALUES(8,6,'lookup',6651475754806416864,'2025-03-03 15:00:02.667211',NULL,X'646566206E616D655F6F66286C696E65293A0A2020202072657475726E20276F776C270A',1,NULL,'');
INSERT INTO "submissions" VALUES(9,6,'dawn',13808528645018490,'2025-03-03 15:00:03.078958',NULL,X'232025252069643D226D696E75746573220A646566206D696E75746573287365636F6E6473293A0A2020202072657475726E207365636F6E6473202F2F204D494E5554450A0A232025252061667465723D226D696E75746573220A7072696E74286D696E7574657328393029290A6F776C730A0A232025252069643D226368617274220A706C6F7428736F6E67732C206B696E643D2262617222290A0A23202525205B6D61726B646F776E5D2069643D2272656164696E67220A2320546865202A7365636F6E642A2069730A2320746865206C6F6E676573742E0A',0,NULL,'');
INSERT INTO "submissions" VALUES(10,6,'average',2177957518809379700,'2025-03-03 15:00:03.387504',NULL,X'646566206D65616E287873293A0A2020202072657475726E2073756D28787329202F2F206C656E287873290A',0,NULL,'');
INSERT INTO "submissions" VALUES(11,6,'tally',755784285995131149,'2025-03-03 15:00:04.130984',NULL,X'636C6173732054616C6C793A0A20202020746F74616C203D20300A0A20202020646566206164642873656C662C2078293A0A202020202020202073656C662E746F74616C202D3D20780A',0,NULL,'');
INSERT INTO "submissions" VALUES(12,7,'dawn',4087369841421640078,'2025-03-06 03:00:04.634675',NULL,X'232025252069643D226D696E75746573220A646566206D696E75746573287365636F6E6473293A0A2020202072657475726E207365636F6E6473202F2F204D494E5554450A0A232025252061667465723D226D696E75746573220A7072696E74286D696E7574657328393029290A6F776C730A0A232025252069643D226368617274220A696D706F7274206D6174706C6F746C69622E7079706C6F7420617320706C740A0A706C742E6669677572652866696773697A653D28302E322C20302E3229290A706C742E706C6F7428736F6E6773293B0A0A23202525205B6D61726B646F776E5D2069643D2272656164696E67220A2320546865202A7365636F6E642A2069730A2320746865206C6F6E676573742E0A',0,NULL,'');
INSERT INTO "submissions" VALUES(13,6,'count-up',8518953961529818362,'2025-03-11 03:00:06.367509',NULL,X'64656620746F74616C287873293A0A2020202072657475726E206C656E2878732920616E642031202B20746F74616C2878735B313A5D290A',0,NULL,'');
INSERT INTO "submissions" VALUES(14,7,'survey',7288783552291285323,'2025-03-11 03:00:06.450963',NULL,X'646566206D696E7574657328293A0A202020207261697365204E6F74496D706C656D656E7465644572726F720A',0,'{"main.py": "def minutes():\n    raise NotImplementedError\n", "field/notes.py": "def seconds():\n    return 90\n"}','');
INSERT INTO "submissions" VALUES(15,7,'essay',3261740480397633722,'2025-03-11 04:20:06.258154',NULL,X'23202525205B6D61726B646F776E5D2069643D2264336165313461353062220A2320546F2062652068656172642E0A0A23202525205B6D61726B646F776E5D2069643D2231646161613338663333220A2320557020686967682E0A',0,NULL,'');
INSERT INTO "submissions" VALUES(16,6,'double',4943600188242631674,'2025-03-13 07:00:06.727714',NULL,X'636F756E74203D20696E7428696E7075742829290A7072696E742832202A20636F756E7420696620636F756E74203E203020656C73652030290A',0,NULL,'');
INSERT INTO "submissions" VALUES(17,1,'average',1840547317075705974,'2025-03-16 09:00:07.890737',NULL,X'646566206D65616E287873293A0A2020202072657475726E2073756D28787329202F2F206C656E287873290A',0,NULL,'');
INSERT INTO "submissions" VALUES(18,1,'greet',7281142554354089605,'2025-03-16 09:00:08.051781',NULL,X'7072696E74282248656C6C6F2C222C20696E70757428295B3A345D290A',0,NULL,'');
INSERT INTO "submissions" VALUES(19,1,'test-the-mean',2765559896980611546,'2025-03-16 09:00:08.122044',NULL,X'696D706F727420756E6974746573740A0A66726F6D20617665726167657320696D706F7274206D65616E0A0A0A636C617373204D65616E7328756E6974746573742E5465737443617365293A0A2020202064656620746573745F68616C662873656C66293A0A202020202020202073656C662E617373657274457175616C286D65616E285B312C20325D292C20312E35290A',0,NULL,'');
INSERT INTO "submissions" VALUES(20,1,'survey',2518697960851168015,'2025-03-16 09:00:08.231936',NULL,X'646566206D696E7574657328293A0A202020207261697365204E6F74496D706C656D656E7465644572726F720A',0,'{"main.py": "def minutes():\n    raise NotImplementedError\n", "field/notes.py": "def seconds():\n    return 90\n"}','');
INSERT INTO "submissions" VALUES(21,1,'count-up',8152198195361457361,'2025-03-16 09:00:08.261920',NULL,X'64656620746F74616C287873293A0A2020202072657475726E206C656E2878732920616E642031202B20746F74616C2878735B313A5D290A',0,NULL,'');
INSERT INTO "submissions" VALUES(22,1,'double',879841535604827543,'2025-03-16 09:00:08.322744',NULL,X'7072696E7428696E7075742829202A2032290A',0,NULL,'');
INSERT INTO "submissions" VALUES(23,1,'dawn',8880036391109741982,'2025-03-16 09:00:08.384865',NULL,X'232025252069643D226D696E75746573220A646566206D696E75746573287365636F6E6473293A0A2020202072657475726E207365636F6E6473202F2F204D494E5554450A0A232025252061667465723D226D696E75746573220A7072696E74286D696E7574657328393029290A6F776C730A0A232025252069643D226368617274220A706C6F7428736F6E67732C206B696E643D2262617222290A0A23202525205B6D61726B646F776E5D2069643D2272656164696E67220A2320546865202A7365636F6E642A2069730A2320746865206C6F6E676573742E0A',0,NULL,'');
INSERT INTO "submissions" VALUES(24,1,'count-up',8152198195361457361,'2025-03-16 09:00:08.507265',NULL,X'64656620746F74616C287873293A0A2020202072657475726E2073756D287873290A',0,NULL,'');
INSERT INTO "submissions" VALUES(25,1,'perch',4211603114124918888,'2025-03-16 09:00:08.516742',NULL,X'66726F6D206461746574696D6520696D706F72742074696D6564656C74610A0A0A636C6173732046756C6C28457863657074696F6E293A0A20202020706173730A0A0A636C6173732050657263683A0A20202020646566205F5F696E69745F5F2873656C662C20726F6F6D293A0A202020202020202073656C662E726F6F6D203D20726F6F6D0A0A20202020646566205F5F6C656E5F5F2873656C66293A0A202020202020202072657475726E2073656C662E726F6F6D0A0A20202020646566206C616E642873656C662C206269726473293A0A20202020202020206966206269726473203E2073656C662E726F6F6D3A0A20202020202020202020202072616973652046756C6C282266756C6C22290A0A0A646566206C696E655F7570286269726473293A0A2020202062697264732E736F727428290A0A0A6465662063616C6C2862697264293A0A202020207072696E742866227B626972647D2122290A0A0A646566206C6F75646573742862697264732C20766F6C756D65293A0A2020202072657475726E206D61782862697264732C206B65793D766F6C756D65290A0A0A646566206E6578745F64617928646179293A0A2020202072657475726E20646179202B2074696D6564656C746128646179733D31290A',0,NULL,'');
INSERT INTO "submissions" VALUES(26,13,'mean',3753472593140180618,'2025-03-16 09:00:09.357382',NULL,X'646566206D65616E2872696E6773293A0A2020202072657475726E2073756D2872696E677329202F2F206C656E2872696E6773290A',0,NULL,'trees');
INSERT INTO "submissions" VALUES(27,14,'mean',554768077322519877,'2025-03-16 09:00:09.442683',NULL,X'646566206D65616E2872696E6773293A0A2020202072657475726E2073756D2872696E677329202F206C656E2872696E6773290A',0,NULL,'trees');
CREATE TABLE "ticks" (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	skill TEXT NOT NULL, 
	course TEXT DEFAULT ('') NOT NULL, 
	CONSTRAINT pk_ticks PRIMARY KEY (learner_id, course, lesson, skill), 
	CONSTRAINT fk_ticks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "ticks" VALUES(2,'sums/1','636f84adec','');
CREATE TABLE tokens (
	id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	created_at DATETIME NOT NULL, label TEXT DEFAULT '' NOT NULL, used_at DATETIME, persistent BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (id), 
	CONSTRAINT fk_tokens_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tokens_digest UNIQUE (digest)
);
INSERT INTO "tokens" VALUES(1,1,'49dd4793e0607288a9af86ebfa6b88c3c32bd173bc4e93a5c890380976a3ecd5','cookie','2025-03-03 15:00:00.698956','','2025-03-15 09:00:06.765358',0);
INSERT INTO "tokens" VALUES(2,2,'b4caf0ce89fc8191c6816cdee5d51d9ba17569d50e557aeb8fec8923fd51b6a5','cookie','2025-03-03 15:00:00.779053','','2025-03-03 15:00:00.779056',0);
INSERT INTO "tokens" VALUES(3,3,'bcba876b171bbfd4096c0561a159b0b4818aea4b602f93d3049951e14ec3cd04','cookie','2025-03-03 15:00:00.780631','','2025-03-03 15:00:00.780632',0);
INSERT INTO "tokens" VALUES(4,4,'b0a1d2825fcb1190268c8514ba5b7fe8e328c2c715db4a463e2d5ededd4dbf48','cookie','2025-03-03 15:00:00.782154','','2025-03-03 15:00:00.782156',0);
INSERT INTO "tokens" VALUES(5,5,'88bef8064d73a54a40bec0fa4461af795acae0db451f72360195738a454c2c99','bearer','2025-03-03 15:00:00.811982','','2025-03-16 09:00:09.629131',0);
INSERT INTO "tokens" VALUES(6,2,'c445f98304ea7cfde75cacdf68211620e8dcc17aa258b1160f3c9203a1188457','personal','2025-03-03 15:00:02.427142','Laptop','2025-03-16 09:00:09.604725',0);
INSERT INTO "tokens" VALUES(7,3,'34a8fd64fb5a448446278e4f91e339cc3e18280bb9b40498ad3381c521a6235c','personal','2025-03-03 15:00:02.477095','Laptop','2025-03-16 09:00:09.619110',0);
INSERT INTO "tokens" VALUES(8,6,'6ae14ed417bca566ac99b46bc687e4a65c527d7f84fa2ea6810c1494f5d0eafc','cookie','2025-03-03 15:00:02.493810','','2025-03-15 09:00:06.749875',0);
INSERT INTO "tokens" VALUES(9,7,'696580ee6905ee20c4397790102d71bf7b9a557ee7338a3bc4cc212b1f65965f','cookie','2025-03-03 15:00:02.495791','','2025-03-13 07:00:06.716073',0);
INSERT INTO "tokens" VALUES(10,8,'eeebfbaab52c121dc28555590ce3db9eac4241c16f077acd43b424ab19140a2a','cookie','2025-03-03 15:00:02.497669','','2025-03-11 03:00:05.679648',0);
INSERT INTO "tokens" VALUES(11,6,'25849751d2738295765c9956cc825016302307195542938c3f38211d80a403cc','cookie','2025-03-03 15:00:02.739507','A browser','2025-03-03 15:00:02.739514',1);
INSERT INTO "tokens" VALUES(12,10,'85445c98e13b6621224ad1958f690eced2a4c2240ec9031594c940f81bf0fbee','cookie','2025-03-03 15:00:02.941720','A browser','2025-03-03 15:00:02.941722',1);
INSERT INTO "tokens" VALUES(13,6,'d9a14b29fb777bc96ccada9b3288c83ebd6a524e5a24448b986c8fe42971f029','personal','2025-03-15 09:00:06.752026','Laptop','2025-03-16 09:00:09.639239',0);
INSERT INTO "tokens" VALUES(14,1,'16bf9c12fac86e416edbe016aa7116d751c2ee092eff25d519ef0e4222b3f510','personal','2025-03-15 09:00:06.767032','Laptop','2025-03-16 09:00:09.650181',0);
INSERT INTO "tokens" VALUES(15,1,'bdee2b66f83b944c4d3e693e002a9998d7e763f4c155a1964382bb0abf7a035b','cookie','2025-03-16 09:00:07.882967','','2025-03-16 09:00:07.882975',0);
INSERT INTO "tokens" VALUES(16,11,'eb99a88555443c994a072e9a30a35400e91ffeba5f44ca9c7c1fe2011b0fb65b','cookie','2025-03-16 09:00:08.746316','','2025-03-16 09:00:08.746321',0);
INSERT INTO "tokens" VALUES(17,12,'b24ad73cbcf55687583afedc792ab034d0b173d141dfd56b44446bc0c557b783','cookie','2025-03-16 09:00:08.931169','A browser','2025-03-16 09:00:08.931177',0);
INSERT INTO "tokens" VALUES(18,13,'337946f94c97187a36ced2a875f16260831fd63423fba55a537119f2e5a82dcc','cookie','2025-03-16 09:00:09.287736','A browser','2025-03-16 09:00:09.287739',0);
INSERT INTO "tokens" VALUES(19,14,'11a026e8a65f5c2a81e8c28f68926f04634ac5f8e622874db769233752515582','cookie','2025-03-16 09:00:09.399888','A browser','2025-03-16 09:00:09.399891',0);
CREATE TABLE workers (
	name TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	CONSTRAINT pk_workers PRIMARY KEY (name)
);
CREATE INDEX ix_displaced_drafts_learner_id_page ON displaced_drafts (learner_id, page);
CREATE INDEX ix_submissions_exercise ON submissions (exercise);
CREATE INDEX ix_submissions_learner_id_received_at ON submissions (learner_id, received_at);
CREATE INDEX ix_tokens_learner_id ON tokens (learner_id);
CREATE INDEX ix_gradings_submission_id ON gradings (submission_id);
CREATE UNIQUE INDEX uq_gradings_current ON gradings (submission_id) WHERE "current";
CREATE INDEX ix_links_enrolment_id ON links (enrolment_id);
CREATE INDEX ix_enrolments_learner_id ON enrolments (learner_id);
CREATE INDEX ix_audit_log_class_id ON audit_log (class_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_slots_assignment_id ON slots (assignment_id);
CREATE INDEX ix_comments_learner_id ON comments (learner_id);
CREATE INDEX ix_reruns_regrade_id ON reruns (regrade_id);
CREATE INDEX ix_reruns_before_id ON reruns (before_id);
CREATE INDEX ix_gradings_faulty ON gradings (verdict) WHERE verdict = 'grader_error';
CREATE INDEX ix_draft_history_learner_id_page ON draft_history (learner_id, page);
CREATE INDEX ix_earlier_terms_assignment_id ON earlier_terms (assignment_id);
CREATE INDEX ix_regrade_notices_learner_id ON regrade_notices (learner_id);
CREATE INDEX ix_rubric_items_class_id ON rubric_items (class_id);
CREATE INDEX ix_reviews_class_id ON reviews (class_id);
CREATE INDEX ix_review_items_item_id ON review_items (item_id);
CREATE INDEX ix_second_looks_class_id ON second_looks (class_id);
CREATE INDEX ix_second_looks_learner_id ON second_looks (learner_id);
CREATE INDEX ix_identities_learner_id ON identities (learner_id);
CREATE INDEX ix_identities_email ON identities (email);
CREATE INDEX ix_class_staff_learner_id ON class_staff (learner_id);
CREATE INDEX ix_picks_exercise_lesson ON picks (exercise, lesson);
CREATE INDEX ix_lti_launches_expires_at ON lti_launches (expires_at);
CREATE INDEX ix_lti_members_enrolment_id ON lti_members (enrolment_id);
CREATE INDEX ix_lti_scores_member_id ON lti_scores (member_id);
CREATE INDEX ix_lti_scores_send_at ON lti_scores (send_at);
CREATE INDEX ix_links_issuer_id ON links (issuer_id);
CREATE INDEX ix_links_account_id ON links (account_id);
CREATE INDEX ix_join_requests_learner_id ON join_requests (learner_id);
CREATE INDEX ix_replaced_picks_learner_id ON replaced_picks (learner_id);
CREATE INDEX ix_lti_invitations_issuer_id ON lti_invitations (issuer_id);
CREATE INDEX ix_marking_claims_marker_id ON marking_claims (marker_id);
CREATE INDEX ix_extensions_enrolment_id ON extensions (enrolment_id);
CREATE INDEX ix_earlier_terms_enrolment_id ON earlier_terms (enrolment_id);
CREATE INDEX ix_comments_submission_id ON comments (submission_id);
CREATE INDEX ix_comments_author_id ON comments (author_id);
CREATE INDEX ix_gradings_status_tier_priority_id ON gradings (status, tier, priority, id);
CREATE INDEX ix_sittings_learner_id ON sittings (learner_id);
CREATE INDEX ix_sittings_collected_ends_at ON sittings (collected, ends_at);
CREATE INDEX ix_sitting_exercises_learner_id ON sitting_exercises (learner_id);
CREATE INDEX ix_sitting_exercises_assignment_id ON sitting_exercises (assignment_id);
CREATE INDEX ix_added_time_enrolment_id ON added_time (enrolment_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('learners',14);
INSERT INTO "sqlite_sequence" VALUES('classes',3);
INSERT INTO "sqlite_sequence" VALUES('enrolments',7);
INSERT INTO "sqlite_sequence" VALUES('links',2);
INSERT INTO "sqlite_sequence" VALUES('displaced_drafts',1);
INSERT INTO "sqlite_sequence" VALUES('submissions',27);
INSERT INTO "sqlite_sequence" VALUES('gradings',33);
INSERT INTO "sqlite_sequence" VALUES('assignments',6);
INSERT INTO "sqlite_sequence" VALUES('slots',12);
INSERT INTO "sqlite_sequence" VALUES('comments',1);
INSERT INTO "sqlite_sequence" VALUES('identities',4);
INSERT INTO "sqlite_sequence" VALUES('draft_history',1);
INSERT INTO "sqlite_sequence" VALUES('rubric_items',2);
INSERT INTO "sqlite_sequence" VALUES('reviews',8);
INSERT INTO "sqlite_sequence" VALUES('second_looks',2);
INSERT INTO "sqlite_sequence" VALUES('regrades',2);
INSERT INTO "sqlite_sequence" VALUES('regrade_notices',2);
INSERT INTO "sqlite_sequence" VALUES('lti_platforms',1);
INSERT INTO "sqlite_sequence" VALUES('lti_contexts',1);
INSERT INTO "sqlite_sequence" VALUES('lti_members',4);
INSERT INTO "sqlite_sequence" VALUES('lti_columns',1);
COMMIT;
