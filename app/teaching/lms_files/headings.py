"""The headings that Etude knows for each column of a roster, in many languages."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

FIELD_LABELS = {
    "name": "Full name",
    "first": "First name",
    "middle": "Middle name",
    "last": "Last name",
    "second_last": "Second last name",
    "email": "Email",
    "login": "Login",
    "student_id": "Student ID",
    "role": "Role",
    "status": "Status",
}
NAME_FIELDS = {"name", "first", "middle", "last", "second_last"}
STATUS_FIELDS = {"role", "status"}
MAX_HEADING_LENGTH = 80

# Of several columns for one field, the one with the lowest rank is read.
PREFERRED, USUAL, VAGUE = range(3)

HEADINGS = {
    ("name", PREFERRED): """full name, student name, learner name, vollständiger name, nom complet,
        nombre completo, nome completo, volledige naam, first name / last name,
        first name / surname, nom et prénom, nom prénom, prénom nom, apellidos y nombre,
        apellidos y nombres, apellidos nombre, nombre y apellidos, nombres y apellidos,
        nombre y apellido, apellido y nombre, cognome e nome, nome e cognome, cognome nome,
        name vorname, nachname vorname, vorname nachname, imię i nazwisko, nazwisko i imię,
        jméno a příjmení, příjmení a jméno, celé jméno, ad soyad, adı soyadı, teljes név, фио, піб,
        ονοματεπώνυμο, họ và tên, họ tên, nama lengkap, nume și prenume, ime i prezime, 氏名,
        学生氏名, 姓名, 学生姓名, 學生姓名, 성명, الاسم الكامل, اسم الطالب, שם מלא""",
    ("name", USUAL): """name, names, display name, nom, nombre, nome, naam, namn, navn, nimi, név,
        nama, nume, jméno, meno, имя, ім'я, όνομα, 名前, 이름, الاسم, שם""",
    ("name", VAGUE): """student, students, learner, participant, sortable name, last first,
        last name first name, étudiant, élève, alumno, alumna, alumno/a, estudiante, aluno,
        estudante, discente, studente, nominativo, teilnehmer, teilnehmer/in, studierende,
        studierende/r, студент""",
    ("first", USUAL): """first name, first names, first, given name, given names, forename,
        forenames, fname, first middle, first and middle names, vorname, vornamen, prénom, prénoms,
        nombres, primer nombre, primeiro nome, nome próprio, voornaam, förnamn, fornavn, etunimi,
        etunimet, imię, imiona, křestní jméno, krstné meno, keresztnév, utónév, prenume, ime, ad,
        adı, nama depan, tên, 名, 名字, الاسم الأول, שם פרטי""",
    ("first", VAGUE): "roepnaam, rufname, kutsumanimi, given",
    # Dutch files keep the "van" of a last name in a column of its own.
    ("middle", USUAL): "tussenvoegsel, tussenvoegsels, voorvoegsel, voorvoegsels",
    ("last", USUAL): """last name, last, surname, family name, lname, nachname, familienname,
        nom de famille, apellido, apellidos, apellido(s), apellido 1, primer apellido,
        1er apellido, apellido paterno, cognoms, cognom 1, primer cognom, sobrenome, apelido,
        último nome, cognome, achternaam, efternamn, etternavn, efternavn, sukunimi, nazwisko,
        příjmení, priezvisko, vezetéknév, nume de familie, prezime, priimek, soyad, soyadı,
        фамилия, прізвище, επώνυμο, επίθετο, nama belakang, họ, 姓, 姓氏, 성, اسم العائلة,
        שם משפחה""",
    ("last", VAGUE): "nom d'usage, nom usuel, nom patronymique, nom de naissance, family",
    ("second_last", USUAL): """apellido 2, segundo apellido, 2º apellido, 2do apellido,
        apellido materno, cognom 2, segon cognom, second last name, second surname""",
    ("email", USUAL): """email, emails, email address, mail, student email, e-mail-adresse,
        mailadresse, courriel, adresse de courriel, adresse courriel, adresse email, adresse mail,
        adresse électronique, mél, correo, correo electrónico, dirección de correo, correu,
        correu electrònic, endereço de email, indirizzo email, posta elettronica, e-mailadres,
        e-post, e-postadress, e-postadresse, sähköposti, sähköpostiosoite, adres e-mail,
        e-mailová adresa, e-mail cím, e-posta, e-posta adresi, электронная почта, почта,
        адрес электронной почты, електронна пошта, メール, メールアドレス, eメール, 邮箱, 电子邮件,
        电子邮箱, 電子郵件, 電子信箱, 이메일, 이메일 주소, البريد الإلكتروني, דואר אלקטרוני""",
    ("email", VAGUE): "email id, email addr, email 1",
    ("login", USUAL): """login, login id, login name, username, sis login id, netid, anmeldename,
        benutzername, benutzerkennung, nom d'utilisateur, usuario, nombre de usuario,
        nome de usuário, nome de utilizador, nome utente, gebruikersnaam, användarnamn, brukernavn,
        brugernavn, käyttäjätunnus, nazwa użytkownika, uživatelské jméno, felhasználónév,
        kullanıcı adı, логин, имя пользователя, ユーザー名, ユーザ名, ログインid, 用户名""",
    ("login", VAGUE): """user, network id, directory id, computing id, uniqname, unikey, utorid,
        andrew id, sunet id, onyen, cnetid, kennung, nutzerkennzeichen, identifiant,
        nutzername, nutzernamen""",
    ("student_id", PREFERRED): "sis user id, sis id, student sis id, org defined id",
    ("student_id", USUAL): """student id, student number, student no, student nr, id number, sid,
        student id number, matriculation number, matric no, registration number, reg no,
        roll number, roll no, enrolment number, enrollment number, enrollment no, uin, emplid,
        perm no, banner id, id-nummer, matrikelnummer, matrikel, matrikel nr, matr nr, mat nr,
        mtknr, numéro d'identification, numéro étudiant, numéro d'étudiant, numéro de l'étudiant,
        code étudiant, matricule, número de id, número de identificação,
        número de identificación, número de estudiante, número de alumno, número de matrícula,
        número de aluno, número de estudante, número mecanográfico, número usp, matrícula, nia,
        niu, legajo, codice identificativo, matricola, numero di matricola, studentnummer,
        studentennummer, studienummer, opiskelijanumero, numer albumu, nr albumu, numer indeksu,
        nr indeksu, učo, osobní číslo, neptun kód, öğrenci no, öğrenci numarası, număr matricol,
        номер студенческого билета, номер зачетной книжки, αριθμός μητρώου, nim, mssv,
        mã sinh viên, 学籍番号, 学生番号,
        学号, 學號, 학번, 学生証番号, الرقم الجامعي, מספר סטודנט""",
    ("student_id", VAGUE): """id, user id, uid, pid, puid, cwid, ufid, student code,
        candidate number, person number, code permanent, code apogée, código, carné, carnet,
        expediente, dni, rut, ra, indeks, tunnistenumero, idナンバー""",
    ("role", USUAL): """role, roles, course role, enrollment type, enrolment type, user type, rolle,
        rollen, rol, papel, ruolo, rola, rooli, roll, роль, ロール, 役割, 角色, 역할""",
    ("role", VAGUE): "type, função, fonction, perfil",
    ("status", PREFERRED): """enrollment status, enrolment status, registration status, reg status,
        enrl status, enrollment state, anmeldestatus, statut d'inscription,
        estado de matrícula, situação da matrícula""",
    ("status", USUAL): """status, statut, état, estado, situación, situação, stato, stav, tila,
        status note, durum, статус, 状態, 状态, 상태""",
    ("status", VAGUE): "availability, available, active, enrolled, suspended, dropped, withdrawn",
}

# Words that do not change what a column holds, as in "Student's preferred email".
FILLER_WORDS = """student students learner participant s primary preferred official legal campus
    university uni college school institutional institution user the of étudiant etu élève
    universitaire institutionnel institutionnelle de du d l del la alumno alumna estudiante
    institucional do da aluno estudante studente dello istituzionale des studierenden"""
NUMBER_WORDS = "# n no nr num nro number numero nummer numer"


class HeadingMeaning(NamedTuple):
    field: str
    rank: int


def normalise_heading(heading: str) -> str:
    """Returns only the letters and digits, in lower case, so that "E-mail:" becomes "email"."""
    letters = unicodedata.normalize("NFKD", heading).casefold().replace("ı", "i")
    return "".join(filter(str.isalnum, letters))


def split_words(text: str) -> list[str]:
    """Returns the text's words, normalised. "#" counts as a word."""
    words = re.findall(r"[^\W_]+|#", unicodedata.normalize("NFKC", text))
    return [normalise_heading(word) or word for word in words]


def normalise_list(phrases: str) -> set[str]:
    return set(map(normalise_heading, phrases.split(",")))


def heading_key(words: list[str]) -> str:
    """Joins words so that "Student #", "Student No." and "Student number" are equal."""
    return "".join("number" if word in NUMBERS else word for word in words)


FILLERS, NUMBERS = set(split_words(FILLER_WORDS)), set(NUMBER_WORDS.split())
MEANINGS = {
    key: HeadingMeaning(*meaning)
    for meaning, headings in HEADINGS.items()
    for heading in headings.split(",")
    for key in (normalise_heading(heading), heading_key(split_words(heading)))
}


@lru_cache(maxsize=4096)
def recognise_short_heading(heading: str) -> HeadingMeaning | None:
    # Ignore a remark in brackets, as in "Email (required)". Canvas's "Name (5012)" holds marks.
    words = split_words(re.sub(r"\s*[(（]\D*[)）]\s*$", "", heading))
    if meaning := MEANINGS.get(heading_key(words)):
        return meaning
    words = split_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
    if meaning := MEANINGS.get(heading_key([word for word in words if word not in FILLERS])):
        return HeadingMeaning(meaning.field, meaning.rank + VAGUE + 1)
    return None


def recognise_heading(heading: str) -> HeadingMeaning | None:
    """Returns the field that a heading names, or None if the heading is unknown."""
    heading = heading.strip()
    return recognise_short_heading(heading) if 0 < len(heading) <= MAX_HEADING_LENGTH else None
