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
INSERT INTO "accounts" VALUES(1,'teacher','Teacher Example','instructor','$argon2id$v=19$m=19456,t=2,p=1$v9AQ4mxPDc9G2OyEz/Grqw$mq2+U/mpU7oTDayj4FzrdaGSMdW8w0BunX/gYkZ7k4k','2026-12-25 16:39:03.089241');
INSERT INTO "accounts" VALUES(2,'ada','Ada Example','learner','$argon2id$v=19$m=19456,t=2,p=1$v9AQ4mxPDc9G2OyEz/Grqw$mq2+U/mpU7oTDayj4FzrdaGSMdW8w0BunX/gYkZ7k4k','2026-12-25 16:39:03.094245');
INSERT INTO "accounts" VALUES(3,'bo','Bo Example','learner','$argon2id$v=19$m=19456,t=2,p=1$v9AQ4mxPDc9G2OyEz/Grqw$mq2+U/mpU7oTDayj4FzrdaGSMdW8w0BunX/gYkZ7k4k','2026-12-25 16:39:03.096620');
INSERT INTO "accounts" VALUES(4,'cy','Cy Example','learner','$argon2id$v=19$m=19456,t=2,p=1$v9AQ4mxPDc9G2OyEz/Grqw$mq2+U/mpU7oTDayj4FzrdaGSMdW8w0BunX/gYkZ7k4k','2026-12-25 16:39:03.098825');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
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
	held BOOLEAN NOT NULL, 
	CONSTRAINT fk_assignments_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "assignments" VALUES(1,1,'Week 1','sums/1','2026-11-25 16:39:00.000000','2026-12-24 04:39:00.000000','2026-12-26 16:39:00.000000',1250,9,1);
INSERT INTO "assignments" VALUES(2,1,'Week 2',NULL,'2026-11-25 16:39:00.000000','2027-01-01 16:39:00.000000','2027-01-01 16:39:00.000000',0,NULL,0);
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
INSERT INTO "audit_log" VALUES(1,1,'2026-12-25 16:39:03.039577','The command line','Made the class Autumn','');
INSERT INTO "audit_log" VALUES(2,1,'2026-12-25 16:39:03.105603','The command line','Added Ada Example (0002) to the roster','');
INSERT INTO "audit_log" VALUES(3,1,'2026-12-25 16:39:03.109405','Ada Example (ada)','Joined as Ada Example (0002), by invitation','');
INSERT INTO "audit_log" VALUES(4,1,'2026-12-25 16:39:03.111676','The command line','Added Bo Example (0003) to the roster','');
INSERT INTO "audit_log" VALUES(5,1,'2026-12-25 16:39:03.113744','Bo Example (bo)','Joined as Bo Example (0003), by invitation','');
INSERT INTO "audit_log" VALUES(6,1,'2026-12-25 16:39:03.116100','The command line','Added =Zoë <b>Example</b> (zoe@example.org) to the roster','');
INSERT INTO "audit_log" VALUES(7,1,'2026-12-25 16:39:03.117160','Teacher Example (teacher)','Invited =Zoë <b>Example</b> (zoe@example.org)','');
INSERT INTO "audit_log" VALUES(8,1,'2026-12-25 16:39:03.871950','The command line','Assigned Week 1: opening Wed 25 Nov 2026, 11:39 EST; due Wed 23 Dec 2026, 23:39 EST; closing Sat 26 Dec 2026, 11:39 EST; penalty 12.5% a day; attempts 9; solutions held; exercises The mean (10), Pick: Sharing it out (10), Pick: The ends (10)','');
INSERT INTO "audit_log" VALUES(9,1,'2026-12-25 16:39:03.881861','The command line','Assigned Week 2: opening Wed 25 Nov 2026, 11:39 EST; due Fri 1 Jan 2027, 11:39 EST; closing Fri 1 Jan 2027, 11:39 EST; penalty 0% a day; attempts unlimited; solutions not held; exercises The mean (10), A guess (10)','');
INSERT INTO "audit_log" VALUES(10,1,'2026-12-25 16:39:03.885273','The command line','Changed the extension of Week 1 for Bo Example (0003) from none to 1 day and 2 attempts','');
INSERT INTO "audit_log" VALUES(11,1,'2026-12-25 16:39:04.069322','Teacher Example (teacher)','Overrode the mark for Ada Example (0002), Week 1, Pick: Sharing it out: from 0 to 3.25','On paper');
INSERT INTO "audit_log" VALUES(12,1,'2026-12-25 16:39:04.630885','The command line','Regraded The mean for Bo Example (0003) in Week 1: from 4.38 to 6.56','');
INSERT INTO "audit_log" VALUES(13,1,'2026-12-25 16:39:04.631550','The command line','Regraded The mean for Bo Example (0003) in Week 2: from 5 to 7.5','');
INSERT INTO "audit_log" VALUES(14,1,'2026-12-25 16:39:04.631663','The command line','Applied regrade 1, of The mean for everyone. Verdicts changed: 1 of 3. Marks up: 2, down: 0','');
INSERT INTO "audit_log" VALUES(15,NULL,'2026-12-25 16:39:04.631717','The command line','Applied regrade 1, of The mean for everyone. Verdicts changed: 1 of 3. Marks up: 2, down: 0','');
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	time_zone TEXT NOT NULL, 
	code TEXT NOT NULL, 
	CONSTRAINT uq_classes_name UNIQUE (name), 
	CONSTRAINT uq_classes_code UNIQUE (code)
);
INSERT INTO "classes" VALUES(1,'Autumn','America/New_York','JD3HR-DGXTW');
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
INSERT INTO "comments" VALUES(1,1,2,'tally',7,1,'Teacher Example','2026-12-25 16:39:03.905813','Try <b>this</b>:
    sum(xs)');
CREATE TABLE displaced_drafts (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	cell TEXT NOT NULL, 
	saved_at DATETIME NOT NULL, 
	source BLOB NOT NULL, 
	CONSTRAINT fk_displaced_drafts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "displaced_drafts" VALUES(1,2,'mean','','2026-12-25 16:39:03.402021',X'23204F6E20746865206C6170746F70');
CREATE TABLE drafts (
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	cell TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	writer TEXT, 
	saved_at DATETIME NOT NULL, 
	source BLOB, 
	CONSTRAINT pk_drafts PRIMARY KEY (learner_id, page, cell), 
	CONSTRAINT fk_drafts_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES(2,'sums/1','6eb6b81612',1,NULL,'2026-12-25 16:39:03.391476',X'7072696E742827C3A92729');
INSERT INTO "drafts" VALUES(2,'mean','',2,'phone','2026-12-25 16:39:03.410310',X'23204F6E207468652070686F6E65');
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
CREATE TABLE gradings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	submission_id INTEGER NOT NULL, 
	current BOOLEAN NOT NULL, 
	status TEXT NOT NULL, 
	priority INTEGER NOT NULL, 
	slow BOOLEAN NOT NULL, 
	tries INTEGER NOT NULL, 
	lease_until DATETIME, 
	queued_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	digest TEXT, 
	verdict TEXT, 
	score FLOAT, 
	report JSON, 
	CONSTRAINT fk_gradings_submission_id FOREIGN KEY(submission_id) REFERENCES submissions (id) ON DELETE CASCADE
);
INSERT INTO "gradings" VALUES(1,1,0,'done',1,0,1,'2026-12-25 16:39:23.433276','2026-12-25 16:39:03.433270','2026-12-25 16:39:03.696972','a9a9fdc0cf1af265a8cabb185d16f136e72f3250e1b6a887160339cf9ed7b8ef','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 1}, {"title": "Refuses an empty list", "verdict": "passed", "weight": 1}]}');
INSERT INTO "gradings" VALUES(2,2,1,'done',1,0,1,'2026-12-25 16:39:23.713185','2026-12-25 16:39:03.713182','2026-12-25 16:39:03.721426','0c8774791e2b690a0907a185e0b40f7d9645fbb47a0444607a5d57aa9dc19f65','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Keeps a total", "verdict": "passed", "weight": 1}]}');
INSERT INTO "gradings" VALUES(3,3,1,'done',1,0,1,'2026-12-25 16:39:23.731039','2026-12-25 16:39:03.731035','2026-12-25 16:39:03.747418','19d805ae24f56efb4b5adee394388f6648b6622e27087e3be10cc81b46b55d37','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Reads the file", "verdict": "passed", "weight": 1}]}');
INSERT INTO "gradings" VALUES(4,4,0,'done',0,0,1,'2026-12-25 16:39:23.755123','2026-12-25 16:39:03.755120','2026-12-25 16:39:03.769042','a9a9fdc0cf1af265a8cabb185d16f136e72f3250e1b6a887160339cf9ed7b8ef','wrong',0.5,'{"verdict": "wrong", "score": 0.5, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 1}, {"title": "Refuses an empty list", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "mean([])", "expected": ["", "raises ValueError", ""], "difference": "The call should raise ValueError, but it raised ZeroDivisionError.", "output": "", "returned": ["", "raises ZeroDivisionError", ""], "error": {"kind": "ZeroDivisionError", "message": "division by zero", "line": 2, "frames": [{"file": "submission.py", "line": 2, "function": "mean", "code": "return sum(xs) / len(xs)  # D\u00e9j\u00e0 vu"}], "explanation": "This divides by zero. Often the divisor is the length of an empty list, or the spread of values that are all equal."}}}]}');
INSERT INTO "gradings" VALUES(5,5,0,'done',0,0,1,'2026-12-25 16:39:23.783591','2026-12-25 16:39:03.783588','2026-12-25 16:39:03.789416','a9a9fdc0cf1af265a8cabb185d16f136e72f3250e1b6a887160339cf9ed7b8ef','invalid',0.0,'{"verdict": "invalid", "message": "Python cannot read your code at line 1.", "error": {"kind": "SyntaxError", "message": "invalid syntax", "line": 1, "frames": [{"file": "submission.py", "line": 1, "function": "", "code": "def mean(:"}], "explanation": "Python could not read this line. Look for a missing bracket, quote, comma or colon, here or at the end of the line before."}, "score": 0.0, "checks": []}');
INSERT INTO "gradings" VALUES(6,6,1,'done',0,0,1,'2026-12-25 16:39:23.798073','2026-12-25 16:39:03.798069','2026-12-25 16:39:03.812471','e9f9a52859b634524cfa94e4db83a3a6b21d1dab54fffda5a03148bef46a49d1','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Keeps up", "verdict": "passed", "weight": 1}]}');
INSERT INTO "gradings" VALUES(7,7,1,'done',0,0,1,'2026-12-25 16:39:23.819108','2026-12-25 16:39:03.819105','2026-12-25 16:39:03.863802','0c8774791e2b690a0907a185e0b40f7d9645fbb47a0444607a5d57aa9dc19f65','wrong',0.0,'{"verdict": "wrong", "score": 0.0, "checks": [{"title": "Keeps a total", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "tally = Tally()\ntally.add(29)\ntally.add(4)\ntally.total", "expected": ["", "33", ""], "difference": "Expected 33, not 4.", "output": "", "returned": ["", "4", ""]}}], "diagnosis": {"mistake": "forgets", "message": "Each song replaces the total."}}');
INSERT INTO "gradings" VALUES(8,1,1,'done',1000000,0,1,NULL,'2026-12-25 16:39:04.487753','2026-12-25 16:39:04.508960','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','passed',1.0,'{"verdict": "passed", "score": 1.0, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 3}, {"title": "Refuses an empty list", "verdict": "passed", "weight": 1}]}');
INSERT INTO "gradings" VALUES(9,4,1,'done',1000000,0,1,NULL,'2026-12-25 16:39:04.487760','2026-12-25 16:39:04.526016','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','wrong',0.75,'{"verdict": "wrong", "score": 0.75, "checks": [{"title": "Finds the mean", "verdict": "passed", "weight": 3}, {"title": "Refuses an empty list", "verdict": "wrong", "weight": 1, "message": "Gave a wrong answer on a hidden case.", "case": {"call": "mean([])", "expected": ["", "raises ValueError", ""], "difference": "The call should raise ValueError, but it raised ZeroDivisionError.", "output": "", "returned": ["", "raises ZeroDivisionError", ""], "error": {"kind": "ZeroDivisionError", "message": "division by zero", "line": 2, "frames": [{"file": "submission.py", "line": 2, "function": "mean", "code": "return sum(xs) / len(xs)  # D\u00e9j\u00e0 vu"}], "explanation": "This divides by zero. Often the divisor is the length of an empty list, or the spread of values that are all equal."}}}]}');
INSERT INTO "gradings" VALUES(10,5,1,'done',1000000,0,1,NULL,'2026-12-25 16:39:04.487761','2026-12-25 16:39:04.540378','db557e04490846a8f2d71067fa7883ad9fdbb6254c8e892d411b6b9d4c2d01b7','invalid',0.0,'{"verdict": "invalid", "message": "Python cannot read your code at line 1.", "error": {"kind": "SyntaxError", "message": "invalid syntax", "line": 1, "frames": [{"file": "submission.py", "line": 1, "function": "", "code": "def mean(:"}], "explanation": "Python could not read this line. Look for a missing bracket, quote, comma or colon, here or at the end of the line before."}, "score": 0.0, "checks": []}');
CREATE TABLE hints (
	learner_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	opened INTEGER NOT NULL, 
	CONSTRAINT pk_hints PRIMARY KEY (learner_id, exercise), 
	CONSTRAINT fk_hints_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "hints" VALUES(2,'mean',1);
CREATE TABLE installation (
	id INTEGER NOT NULL, 
	secret BLOB NOT NULL, sign_up TEXT DEFAULT 'open' NOT NULL, guests BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_installation PRIMARY KEY (id)
);
INSERT INTO "installation" VALUES(1,X'6C2721D64DC5D9A52D5B64493C1E41DEB5C179C9D1D941F7C8E445E75074AF10','open',1);
CREATE TABLE join_requests (
	class_id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	asked_at DATETIME NOT NULL, 
	CONSTRAINT pk_join_requests PRIMARY KEY (class_id, learner_id), 
	CONSTRAINT fk_join_requests_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_join_requests_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "join_requests" VALUES(1,4,'2026-12-25 16:39:03.119632');
CREATE TABLE learners (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at DATETIME NOT NULL
);
INSERT INTO "learners" VALUES(1,'2026-12-25 16:39:03.088366');
INSERT INTO "learners" VALUES(2,'2026-12-25 16:39:03.094075');
INSERT INTO "learners" VALUES(3,'2026-12-25 16:39:03.096483');
INSERT INTO "learners" VALUES(4,'2026-12-25 16:39:03.098580');
INSERT INTO "learners" VALUES(5,'2026-12-25 16:39:03.137389');
CREATE TABLE links (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	expires_at DATETIME NOT NULL, 
	role TEXT NOT NULL, 
	enrolment_id INTEGER, 
	name TEXT NOT NULL, 
	account_id INTEGER, 
	issuer_id INTEGER, 
	CONSTRAINT fk_links_account_id FOREIGN KEY(account_id) REFERENCES accounts (learner_id) ON DELETE CASCADE, 
	CONSTRAINT fk_links_issuer_id FOREIGN KEY(issuer_id) REFERENCES accounts (learner_id) ON DELETE CASCADE, 
	CONSTRAINT uq_links_digest UNIQUE (digest)
);
INSERT INTO "links" VALUES(1,'377d700477e30469aead732dbc7cb58589097cc2f751df65cd77939fe578d42d','invitation','2027-04-24 16:39:03.117329','learner',3,'',NULL,NULL);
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
INSERT INTO "overrides" VALUES(1,2,325,'On paper','Teacher Example','2026-12-25 16:39:04.068888');
CREATE TABLE picks (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	exercise TEXT NOT NULL, 
	CONSTRAINT pk_picks PRIMARY KEY (learner_id, lesson, topic), 
	CONSTRAINT fk_picks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "picks" VALUES(2,'sums/1','sharing-it-out','tally');
INSERT INTO "picks" VALUES(2,'sums/1','the-ends','longest');
INSERT INTO "picks" VALUES(3,'sums/1','sharing-it-out','tally');
INSERT INTO "picks" VALUES(3,'sums/1','the-ends','longest');
INSERT INTO "picks" VALUES(5,'sums/1','sharing-it-out','tally');
INSERT INTO "picks" VALUES(5,'sums/1','the-ends','longest');
CREATE TABLE places (
	learner_id INTEGER NOT NULL, 
	page TEXT NOT NULL, 
	topic TEXT, 
	CONSTRAINT pk_places PRIMARY KEY (learner_id), 
	CONSTRAINT fk_places_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "places" VALUES(2,'sums/1','the-ends');
CREATE TABLE quiz_answers (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	quiz TEXT NOT NULL, 
	answer JSON NOT NULL, 
	correct BOOLEAN NOT NULL, 
	answered_at DATETIME NOT NULL, 
	CONSTRAINT pk_quiz_answers PRIMARY KEY (learner_id, lesson, quiz), 
	CONSTRAINT fk_quiz_answers_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "quiz_answers" VALUES(2,'sums/1','665929db99','["d4735e3a26"]',1,'2026-12-25 16:39:03.359828');
INSERT INTO "quiz_answers" VALUES(2,'sums/1','5cc426bc4e','["959ae3bf14", "cb74ba403e"]',1,'2026-12-25 16:39:03.375204');
INSERT INTO "quiz_answers" VALUES(2,'sums/1','b563ef50b7','["3/4"]',1,'2026-12-25 16:39:03.382095');
CREATE TABLE regrades (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	exercise TEXT NOT NULL, 
	class_name TEXT, 
	class_id INTEGER, 
	author TEXT NOT NULL, 
	started_at DATETIME NOT NULL, 
	applied_at DATETIME, 
	never_lower BOOLEAN NOT NULL, 
	CONSTRAINT fk_regrades_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE SET NULL
);
INSERT INTO "regrades" VALUES(1,'mean',NULL,NULL,'The command line','2026-12-25 16:39:04.486224','2026-12-25 16:39:04.630367',0);
CREATE TABLE renames (
	old TEXT NOT NULL, 
	new TEXT NOT NULL, 
	repeat INTEGER NOT NULL, 
	applied_at DATETIME NOT NULL, 
	CONSTRAINT pk_renames PRIMARY KEY (old, new, repeat)
);
INSERT INTO "renames" VALUES('average','mean',0,'2026-12-25 16:39:02.948026');
CREATE TABLE replaced_picks (
	id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	topic TEXT NOT NULL, 
	exercise TEXT NOT NULL, 
	CONSTRAINT pk_replaced_picks PRIMARY KEY (id), 
	CONSTRAINT fk_replaced_picks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "replaced_picks" VALUES(1,2,'sums/1','the-ends','retired');
INSERT INTO "replaced_picks" VALUES(2,3,'sums/1','the-ends','retired');
INSERT INTO "replaced_picks" VALUES(3,5,'sums/1','the-ends','retired');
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
INSERT INTO "reruns" VALUES(8,1,1,1);
INSERT INTO "reruns" VALUES(9,1,4,1);
INSERT INTO "reruns" VALUES(10,1,5,1);
CREATE TABLE served_course (
	id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	CONSTRAINT pk_served_course PRIMARY KEY (id)
);
INSERT INTO "served_course" VALUES(1,'82ac0936eb79d64ebf788c1cee694bffbb0e77e63e7ee25ec59283fd7cd60bc8');
CREATE TABLE slots (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	assignment_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	exercise TEXT, 
	lesson TEXT, 
	topic TEXT, 
	CONSTRAINT fk_slots_assignment_id FOREIGN KEY(assignment_id) REFERENCES assignments (id) ON DELETE CASCADE
);
INSERT INTO "slots" VALUES(1,1,0,1000,'mean',NULL,NULL);
INSERT INTO "slots" VALUES(2,1,1,1000,NULL,'sums/1','sharing-it-out');
INSERT INTO "slots" VALUES(3,1,2,1000,NULL,'sums/1','the-ends');
INSERT INTO "slots" VALUES(4,2,0,1000,'mean',NULL,NULL);
INSERT INTO "slots" VALUES(5,2,1,1000,'guess',NULL,NULL);
CREATE TABLE submissions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	learner_id INTEGER NOT NULL, 
	exercise TEXT NOT NULL, 
	seed BIGINT NOT NULL, 
	received_at DATETIME NOT NULL, 
	idempotency_key TEXT, 
	code BLOB NOT NULL, as_guest BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT fk_submissions_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT uq_submissions_learner_id_idempotency_key UNIQUE (learner_id, idempotency_key)
);
INSERT INTO "submissions" VALUES(1,2,'mean',466495632300864230,'2026-12-25 16:39:03.427725',NULL,X'646566206D65616E287873293A0A202020206966206E6F742078733A0A202020202020202072616973652056616C75654572726F7228226E6F20736F6E677322290A2020202072657475726E2073756D28787329202F206C656E287873290A',0);
INSERT INTO "submissions" VALUES(2,3,'tally',955681663643188912,'2026-12-25 16:39:03.709309',NULL,X'636C6173732054616C6C793A0A20202020746F74616C203D20300A0A20202020646566206164642873656C662C2078293A0A202020202020202073656C662E746F74616C202B3D20780A',0);
INSERT INTO "submissions" VALUES(3,5,'lookup',8905531157161136328,'2026-12-25 16:39:03.729902',NULL,X'66726F6D20706174686C696220696D706F727420506174680A0A0A646566206E616D655F6F66286C696E65293A0A2020202072657475726E205061746828226E616D65732E74787422292E726561645F7465787428292E73706C697428295B6C696E655D0A',1);
INSERT INTO "submissions" VALUES(4,3,'mean',4816834859353532530,'2026-12-25 16:39:03.753919',NULL,X'646566206D65616E287873293A0A2020202072657475726E2073756D28787329202F206C656E287873292020232044C3A96AC3A02076750A',0);
INSERT INTO "submissions" VALUES(5,3,'mean',4816834859353532530,'2026-12-25 16:39:03.782407',NULL,X'646566206D65616E283A',0);
INSERT INTO "submissions" VALUES(6,2,'retired',8993779117335893850,'2026-12-25 16:39:03.796423',NULL,X'646566206C6F6E67657374287873293A0A2020202072657475726E206D6178287873290A',0);
INSERT INTO "submissions" VALUES(7,2,'tally',1536073448942128443,'2026-12-25 16:39:03.817940',NULL,X'2222224561636820736F6E67207265706C616365732074686520746F74616C2E2222220A0A0A636C6173732054616C6C793A0A20202020646566206164642873656C662C2078293A0A202020202020202073656C662E746F74616C203D20780A',0);
CREATE TABLE ticks (
	learner_id INTEGER NOT NULL, 
	lesson TEXT NOT NULL, 
	skill TEXT NOT NULL, 
	CONSTRAINT pk_ticks PRIMARY KEY (learner_id, lesson, skill), 
	CONSTRAINT fk_ticks_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE
);
INSERT INTO "ticks" VALUES(2,'sums/1','636f84adec');
CREATE TABLE tokens (
	id INTEGER NOT NULL, 
	learner_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	created_at DATETIME NOT NULL, label TEXT DEFAULT '' NOT NULL, used_at DATETIME, 
	CONSTRAINT pk_tokens PRIMARY KEY (id), 
	CONSTRAINT fk_tokens_learner_id FOREIGN KEY(learner_id) REFERENCES learners (id) ON DELETE CASCADE, 
	CONSTRAINT uq_tokens_digest UNIQUE (digest)
);
INSERT INTO "tokens" VALUES(1,1,'c4dd7ec2d282999eb6d4fba0eddf6b07fcf2ec581b59d389c1f2361445a21057','cookie','2026-12-25 16:39:03.090691','','2026-12-25 16:39:03.090695');
INSERT INTO "tokens" VALUES(2,2,'dbdccecff6c06b515e766d5ce00c854609c15e8f53ccd64a2fcf078bcecf4692','cookie','2026-12-25 16:39:03.095042','','2026-12-25 16:39:03.095044');
INSERT INTO "tokens" VALUES(3,3,'96c5a9a5bb8c01027d3dcfc23a2b9bf807d55341c8900296726a62db95f86bf0','cookie','2026-12-25 16:39:03.097232','','2026-12-25 16:39:03.097235');
INSERT INTO "tokens" VALUES(4,4,'3ac4e072aee1f55192461472347947094e12c28b551b14286b7a8051d5f5d144','cookie','2026-12-25 16:39:03.099481','','2026-12-25 16:39:03.099484');
INSERT INTO "tokens" VALUES(5,5,'cdedacf3f62d2703bc398cb2e457b6dabf1ca7012d851c5cb27656ccb788f17d','bearer','2026-12-25 16:39:03.137953','','2026-12-25 16:39:03.137955');
INSERT INTO "tokens" VALUES(6,2,'3eeee2a6ef24104d52af513a254faf064b003a65813ad8e371c8fd703dc0dcc1','personal','2026-12-25 16:39:04.088872','Laptop','2026-12-25 16:39:05.218229');
INSERT INTO "tokens" VALUES(7,3,'426402ae40c91fe77adca40288273fb851427f00be1df648317e07be82458642','personal','2026-12-25 16:39:04.114999','Laptop','2026-12-25 16:39:05.323752');
INSERT INTO "tokens" VALUES(8,1,'984fe8f9cd1178f458440b768608645b795f5a2ec5716bfaf73bce747e0949ec','cookie','2026-12-25 16:39:04.750468','A browser','2026-12-25 16:39:04.750477');
INSERT INTO "tokens" VALUES(9,2,'d1f13e611e7ee5b146f49bdac2407781c1747837762cdf945169689a2bc3b2e5','cookie','2026-12-25 16:39:04.789647','A browser','2026-12-25 16:39:04.789655');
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
CREATE INDEX ix_gradings_status_priority_id_slow ON gradings (status, priority, id, slow);
CREATE INDEX ix_gradings_submission_id ON gradings (submission_id);
CREATE UNIQUE INDEX uq_gradings_current ON gradings (submission_id) WHERE "current";
CREATE INDEX ix_links_enrolment_id ON links (enrolment_id);
CREATE INDEX ix_enrolments_learner_id ON enrolments (learner_id);
CREATE INDEX ix_audit_log_class_id ON audit_log (class_id);
CREATE INDEX ix_assignments_class_id ON assignments (class_id);
CREATE INDEX ix_slots_assignment_id ON slots (assignment_id);
CREATE INDEX ix_comments_learner_id ON comments (learner_id);
CREATE INDEX ix_picks_exercise_lesson ON picks (exercise, lesson);
CREATE INDEX ix_reruns_regrade_id ON reruns (regrade_id);
CREATE INDEX ix_reruns_before_id ON reruns (before_id);
CREATE INDEX ix_gradings_faulty ON gradings (verdict) WHERE verdict = 'grader_error';
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('learners',5);
INSERT INTO "sqlite_sequence" VALUES('enrolments',3);
INSERT INTO "sqlite_sequence" VALUES('links',1);
INSERT INTO "sqlite_sequence" VALUES('displaced_drafts',1);
INSERT INTO "sqlite_sequence" VALUES('submissions',7);
INSERT INTO "sqlite_sequence" VALUES('gradings',10);
INSERT INTO "sqlite_sequence" VALUES('assignments',2);
INSERT INTO "sqlite_sequence" VALUES('slots',5);
INSERT INTO "sqlite_sequence" VALUES('comments',1);
INSERT INTO "sqlite_sequence" VALUES('regrades',1);
COMMIT;
