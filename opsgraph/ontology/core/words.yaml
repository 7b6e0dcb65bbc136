words:
  secrets: [password, passwd, passphrase, pwd, pw, api key, secret, token, 비밀번호, 패스워드, 비번, 암호]
  placeholders: [n/a, na, none, "null", tbd, unknown, 없음, 미정, 해당없음]
  name_noise: [(주), 주식회사, (유), 유한회사, inc, ltd, llc, co, corp, corporation, company, limited, gmbh]
